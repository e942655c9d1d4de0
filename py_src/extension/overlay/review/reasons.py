"""Describes a region in the user's language: its disposition and the reason for it."""

from extension.i18n import format_message, get_message, join_status_parts
from extension.overlay.review.regions import Region
from interop.lang import create_word_table

# Rule ids by the suffix of their "reason_" message key. Any other id gets "reason_default".
REASONS = create_word_table(
    [
        ("landmark", "site_landmark"),
        ("boilerplate", "boilerplate_label boilerplate_class"),
        ("image", "boilerplate_image banner icon spacer placeholder_image"),
        ("share", "share_links"),
        (
            "control",
            "control_label form_panel form_prose code_toolbar code_language notebook_prompt"
            " expand_button navigation_link",
        ),
        ("duplicate", "duplicate_image duplicate_sidenote repeated_post"),
        ("overlay", "overlay hover_card"),
        ("outside", "next_article before_title outside_posts"),
        ("profile", "post_label post_profile post_signature"),
        ("comments", "comments"),
        ("footnotes_heading", "footnotes_heading"),
        ("site_rule", "user_choice"),
    ]
)
MOVE_TARGETS = ["title", "byline"]


def get_block_state(region: Region) -> str:
    """Return the block's disposition, "doubtful", or "group" if `region` is not a block."""
    if region.block is None:
        return "group"
    return "doubtful" if region.block["is_doubtful"] else region.block["disposition"]


def describe_region(region: Region, is_chosen: bool) -> str:
    """`is_chosen` is whether a choice of the user covers `region`."""
    state = get_block_state(region)
    if region.block is None:
        return join_status_parts(
            [
                format_message("review_kept_count", [str(region.kept_count)]),
                format_message("review_excluded_count", [str(region.excluded_count)]),
            ]
        )
    rule_id = region.block["rule_id"]
    if state == "moved":
        return get_message("review_moved_" + (rule_id if rule_id in MOVE_TARGETS else "label"))
    if state == "kept":
        suffix = "_footnote" if rule_id == "footnote" else "_by_choice" if is_chosen else ""
        return get_message("review_kept" + suffix)
    is_by_choice = is_chosen and rule_id in ["user_choice", "site_landmark"]
    reason = get_message(
        "reason_" + ("choice" if is_by_choice else REASONS.get(rule_id) or "default")
    )
    return format_message(f"review_{state}", [reason])
