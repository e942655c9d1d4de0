"""Blog engines, forums, and the interface libraries that their themes use."""

from adapters.adapter import Adapter
from browser.lang import RegExp
from dom.node_types import (
    CALLOUT,
    EMBED,
    GENERATOR_CONTROL,
    IN_CALLOUT,
    IN_CAPTION,
    PANEL,
    SIDENOTE,
)

BLOG_ENGINES: Adapter = {
    "class_types": [
        (IN_CAPTION, "wp-caption-text caption image-caption"),
        (CALLOUT | IN_CALLOUT, "kg-callout-card"),
        (SIDENOTE, "sidenote marginnote inline-footnote MCTextPopupBody"),
        (EMBED, "rll-youtube-player"),
    ]
}
FORUMS: Adapter = {
    "thread_generators": "discourse vbulletin phpbb xenforo mybb flarum nodebb",
    "class_types": [
        # XenForo, Invision and Stack Exchange.
        (GENERATOR_CONTROL, "quoteExpand bbCodeBlock-expandLink bbCodeBlock-shrinkLink"),
        (GENERATOR_CONTROL, "ipsReact reactionsBar blockStatus u-srOnly v-visible-sr"),
    ],
}
INTERFACE_LIBRARIES: Adapter = {
    "class_types": [
        (CALLOUT | IN_CALLOUT, "alert"),
        (PANEL, "tab-pane"),
        (EMBED, "video-js plyr mejs-container jwplayer"),
        (GENERATOR_CONTROL, "sr-only visually-hidden visuallyhidden screen-reader-text"),
        (GENERATOR_CONTROL, "cdk-visually-hidden material-icons material-symbols-outlined"),
        (GENERATOR_CONTROL, "slick-cloned swiper-slide-duplicate splide__slide--clone"),
        (GENERATOR_CONTROL, "cloned bx-clone glide__slide--clone tns-slide-cloned"),
        (GENERATOR_CONTROL, "dataTables_paginate dataTables_length dataTables_filter"),
        (GENERATOR_CONTROL, "dt-paging dt-length dt-search"),
    ]
}
# React sends late content hidden, for a script to move. In a saved page that script has not run.
STREAMED_CONTENT_ID = RegExp(r"^S:[\da-f]+$")
STREAM_PLACEHOLDER_ID = RegExp(r"^[BP]:[\da-f]+$")
LINK_CARD_CLASS = "kg-bookmark"  # Ghost draws a link that the author embedded as a card.
# vBulletin 4, XenForo 1 and imageboards put a post's own text in a <blockquote>.
POST_TEXT_SELECTOR = (
    ".postcontent,.messageText,.postMessage,.signature,td.reply>blockquote,#delform>blockquote"
)
# Content that these libraries hide, and show through a control that nothing in the DOM links to it.
REVEALED_SELECTOR = (
    ".dtr-hidden,.footable tr,.ghd-tool,.morecontent>span,.v-window-item,.vc_tta-panel-body"
    ",.t395__off,.t397__off,rs-slide,rs-slide *,.events-content>ol>li,.cd-pricing-wrapper>li"
    ",.md-annotation>.md-tooltip,.code-toolbar>.toolbar,.e-hotspot__tooltip,.MCTextPopupBody"
)
# A script loads the background image of these when they are scrolled to.
LAZY_BACKGROUND_SELECTOR = (
    ".e-con.e-parent:not(.e-lazyloaded),.lazyload,[data-bg],[data-bgset],[data-background-image]"
    ",[data-original]"
)
# public-inbox prints each message in a <pre>, with this line under the subject.
MAIL_SENDER = RegExp(r"^.{1,300}? From: (.{1,80}?) @ (\d{4}-\d\d-\d\d) ")
MAIL_SIGNATURE_CLASS = "gmail_signature"
ALPINE_TAB_PANEL_SELECTOR = "div:has(>button+button)~div[x-show]"
ICON_FONT_CLASS = "material-"  # The font draws an icon in place of its name.
ICON_LIST_CLASS = "elementor-icon-list-item"  # Its link is "#" until the author sets one.
ABRIDGED_COPY_SELECTOR = ".twixi-wrap.concise"  # Jira shows it while a comment is collapsed.
INLINE_SIGNATURE_CLASS = "signatureView"  # uCoz puts it on a span.
PROMPT_CLASS = "query-text"  # A chat gives each prompt the role of a heading.
SHORT_SIGNATURE_CLASS = "sig"  # Slash; manuals give it to a function's signature too.
SIGNATURE_CLASS = RegExp(r"(?:^| |message-)sig(?:nature)?(?: |$)")  # MyBB, phpBB and XenForo.
