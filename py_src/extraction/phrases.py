"""Stock phrases and class names of boilerplate. A match is evidence, and never a decision."""

from browser.lang import Set
from interop.lang import create_word_set, create_word_table
from text.words import has_token

RELATED_LINKS = 1
SHARING = 2
ADVERTISEMENT = 3
CONSENT = 4
SIGN_UP = 5
COMMENTS = 6
NAVIGATION = 7
SITE_NOTICE = 8
PROFILE_FIELD = 9
BIOGRAPHY = 10
SIGNATURE = 11  # Only a class name has this kind.
REFERENCES = -1  # No boilerplate: these labels are a part of the article.
MAX_PHRASE_WORDS = 4

# A phrase is its words joined by "-". It is the whole block or, if it ends in "-", its opening.
PHRASES = create_word_table(
    [
        (
            RELATED_LINKS,
            "read-also- also-read- read-next- read-more:- related related:- related-articles"
            " related-posts related-stories related-content related-news you-might-also-"
            " you-may-also- you-might-like you-may-like more-from- recommended-for-you"
            " see-more:- don-t-miss auch-lesen:- zum-weiterlesen vous-aimerez-aussi"
            " more-stories most-read- most-popular popular-posts recent-posts latest-posts"
            " latest latest-news more-like-this up-next trending-now lesen-sie-auch-"
            " discover-more related-questions similar-content-"
            " διαβάστε-επίσης-"
            " keep-exploring more-to-explore next-story- сейчас-обсуждают другие-статьи-"
            " mehr-zum-thema- читайте-також- leggi-anche- te-puede-interesar- lee-también-"
            " leia-também- keep-reading zobacz-też:- czytaj-też:- czytaj-także:-"
            " auch-interessant- ähnliche-beiträge ähnliche-artikel das-könnte-sie-"
            " das-könnte-dich- sur-le-même-sujet- similar-jobs similar-posts similar-articles"
            " similar-topics similar-threads suggested-topics похожие-вакансии blogroll"
            " lire-aussi- à-lire-aussi- читайте-также- читайте-ещё- читайте-еще-"
            " читать-также- также-читайте- читайте-по-теме- по-теме по-теме:- материалы-по-теме-"
            " новости-по-теме- статьи-по-теме- ещё-по-теме- еще-по-теме- похожие-статьи"
            " похожие-новости похожие-записи похожие-материалы похожие-публикации похожие-темы"
            " другие-новости похожие-рецепты вам-может-быть- вам-может-понравиться"
            " вам-также-может- вас-может-заинтересовать рекомендуем рекомендуем-почитать"
            " самое-читаемое популярное новости-партнёров новости-партнеров новости-сми"
            " последние-новости смотрите-также- читают-сейчас сейчас-читают лента-новостей"
            " главные-новости другие-новости- другие-статьи похожие-вопросы",
        ),
        (
            SHARING,
            "share share-this share-on share-via share-this-article share-this-post"
            " share-this-story share-article like-this tweet copy-link follow-us teilen"
            " teilen-mit artikel-teilen gefällt-mir partager поделиться поделиться-в-"
            " поделиться-с-друзьями- поделиться-новостью поделиться-статьёй поделитесь"
            " поделитесь-с-друзьями- расскажите-друзьям- рассказать-друзьям понравилась-статья-"
            " spread-the-word- pin-it оцените-статью оцените-материал",
        ),
        (
            ADVERTISEMENT,
            "advertisement advertisements advert ad promoted sponsored sponsored-content"
            " advertisement-continue- article-continues-below- story-continues-below- anzeige"
            " advertisement-page-continues- continue-reading-below scroll-to-continue-"
            " la-suite-après- sigue-leyendo-tras- reklama dalsza-część-artykułu-"
            " promoted-by- sponsored-by-"
            " annonse publicidad pubblicità werbung publicité реклама на-правах-рекламы-"
            " реклама-ооо- реклама-ао- реклама-erid-"
            " продолжение-после-рекламы- реклама-продолжение- продолжение-ниже промо:-",
        ),
        (
            CONSENT,
            "we-use-cookies- this-site-uses- this-website-uses- wir-verwenden-cookies-"
            " we-value-your- we-and-our- мы-используем-cookie- мы-используем-куки-"
            " мы-используем-файлы- мы-используем-cookies- этот-сайт-использует- сайт-использует-"
            " наш-сайт-использует- продолжая-использовать- продолжая-пользоваться-"
            " продолжая-просмотр- используя-сайт- оставаясь-на- разрешите-сайту-",
        ),
        (
            SIGN_UP,
            "subscribe subscribe-now subscribe-to-our- sign-up-for-our- follow-us-on- support-us"
            " before-you-go enjoying-this- enjoyed-this- sign-up sign-me-up get-the-app-"
            " you-must-log- you-must-be-logged- please-log-in- sign-in-to-reply log-in-to-reply"
            " donate donate-now become-a-member поддержать поддержать-проект подписаться"
            " подписывайтесь-на- подписывайся-на- подпишись-на- читайте-нас- оставьте-заявку"
            " подпишитесь-на-наш- подпишитесь-на-нашу- подпишитесь-на-нас- подпишитесь-на-рассылку-"
            " подпишитесь-на-канал- подпишитесь-на-новости- подписаться-на-рассылку-"
            " подписаться-на-канал- подписаться-на-новости- следите-за-новостями-",
        ),
        (
            SITE_NOTICE,
            "open-in-a-new- click-to-enlarge- listen-to-this- к-читателям views:- click-to-expand-"
            " buy-photo copied copied-to-clipboard скопировано this-audio-is-"
            " escuchar-este- слушать-статью в-избранное- распечатать google-scholar"
            " all-rights-reserved- was-this-page- was-this-article-"
            " was-this-helpful- edit-this-page- tags:- tagged:- просмотров:- просмотры:-"
            " просмотров на-чтение- время-чтения- уважаемый-посетитель-"
            " информация-посетители-находящиеся- посетители-находящиеся-в-"
            " если-вы-заметили-ошибку- если-вы-заметили-опечатку- если-вы-нашли-опечатку-"
            " сейчас-этот-форум- нажмите-для-раскрытия-"
            " нажмите-чтобы-раскрыть нажмите-чтобы-увеличить нашли-опечатку- нашли-ошибку-"
            " заметили-ошибку- заметили-опечатку- если-вы-нашли-ошибку- все-права-защищены-"
            " перепечатка-материалов- теги:- метки:- голосов:- tried-this-recipe-"
            " from-wikipedia-the- материал-из-википедии-"
            " для-комментирования- чтобы-оставить-комментарий-"
            " your-browser-is- your-browser-does- please-enable-javascript- video-player-is-",
        ),
        (
            REFERENCES,
            "references references:- bibliography sources sources:- further-reading works-cited"
            " acknowledgments acknowledgements благодарности"
            " see-also footnotes notes endnotes literatur quellen quellen:- siehe-auch"
            " bibliographie références voir-aussi bibliografía bibliografia referencias"
            " литература литература:- список-литературы список-литературы:- источники источники:-"
            " использованная-литература список-источников библиография примечания сноски"
            " correction:- corrections:- clarification:- update:- editor-s-note:-"
            " поправка:- уточнение:- исправление:- korrektur:- см-также література джерела",
        ),
        (BIOGRAPHY, "about-the-author about-author über-den-autor über-die-autorin об-авторе"),
        (
            PROFILE_FIELD,
            "joined:- join-date- posts:- registered:- beiträge:- registriert:- группа:-"
            " регистрация:- зарегистрирован:- сообщений:- сообщения:- откуда:- репутация:-",
        ),
        (
            COMMENTS,
            "who-is-online leave-a-reply- leave-a-comment add-a-comment kommentar-verfassen-"
            " schreibe-einen-kommentar- кто-сейчас-на- добавить-комментарий"
            " добавить-комментарий-отменить- оставить-комментарий- написать-комментарий",
        ),
        (
            NAVIGATION,
            "reply permalink previous-next back-to-top back-to-list back-to-the-list"
            " skip-to-content skip-to-main-"
            " previous-post- next-post- pages:- previous-article- next-article- nach-oben"
            " prev previous next next-slide previous-slide upvote downvote you-are-here-"
            " older-post- newer-post- page-1-of- répondre antworten flag-as-"
            " вы-здесь- страница-1-из-"
            " ответить цитата цитировать пожаловаться вернуться-к-началу наверх к-содержанию"
            " страницы:- предыдущая-статья- следующая-статья- предыдущая-новость-"
            " следующая-новость- вернуться-к-списку- возврат-к-списку версия-для-печати",
        ),
    ]
)
KINDS_BY_CLASS_TOKEN = create_word_table(
    [
        (RELATED_LINKS, "related recommended recirculation"),
        (SHARING, "share sharing sharedaddy social"),
        (ADVERTISEMENT, "advert advertisement ad ads promo reklama banner sponsor sponsors"),
        (CONSENT, "cookie consent"),
        (SIGN_UP, "newsletter subscribe subscription signup donate donation podpiska"),
        (COMMENTS, "comments commentlist"),
        (NAVIGATION, "pagination pager breadcrumb breadcrumbs toc navbox nowraplinks"),
        (SITE_NOTICE, "logo logos partner partners disclaimer copyright"),
        (SIGNATURE, "signature"),
        (BIOGRAPHY, "bio avatar byline author"),
    ]
)


# Stems of words, and of word pairs, that notices, appeals and controls use anywhere in their text.
TERMS = create_word_set(
    "cookie subscr newsle sign-up sign-in log-in donate donati privac consen inbox advert sponso"
    " affili copyri all-rights liabil discla free-trial credit-card our-journa indepe-journa"
    " our-reader suppor-us suppor-our follow-us share-this share-on click clicki 0-commen min-read"
    " minute-read listen-to relate read-more read-also read-next previo next vote votes helpfu"
    " our-app our-websit our-site this-websit this-site telegr whatsa facebo ctrl fullsc trendi"
    " downlo regist third-party javasc your-browse your-email your-accoun ad-blocke adbloc"
    " allow-list allowl whitel free-articl unlimi-access join-us early-bird the-app"
    " make-mistak contai-mistak commis unsubs spam © подпис подпиш рассыл куки реклам промок телегр"
    " дзен вконта читайт подели коммен оценит оценок голосо просмо нажмит выдели поддер пожерт"
    " наш-сайт нашем-сайте наш-канал нашем-канале все-права перепе конфид персон зареги войдит"
    " по-теме скачай скидка скидку беспла abonne abonni anzeig datens einwil zustim dritta"
    " allow-cookie accept-cookie enable-cookie use-cookie uses-cookie"
    " extern-inhalt suscrí suscri iscriv assine inscri receve"
)
PAIR_STARTS = Set([term.split("-")[0] for term in TERMS.values() if "-" in term])
SLIDE_STEMS = "image photo slide bild foto фото слайд"
COUNTER_STEMS = "likes views shares claps read лайков просмо"
COMMENT_STEMS = (
    "commen kommen koment coment reacti yorum σχόλια respon replie though review discus коммен"
    " комент отзыв отзыва отзыво отзывы"
)


def count_terms(stems: list[str]) -> int:
    """Count distinct terms, since a text that repeats one is about it."""
    terms: list[str] = []
    previous = ""
    for stem in stems:
        is_pair = PAIR_STARTS.has(previous) and TERMS.has(f"{previous}-{stem}")
        term = f"{previous}-{stem}" if is_pair else stem
        if TERMS.has(term) and term not in terms:
            terms.append(term)
        previous = stem
    return len(terms)


def is_comment_count(stems: list[str], text: str) -> bool:
    """Recognize "3 comments" and "Reviews (12)", but not "Comment on clause 18" or a percentage."""
    if not 1 < len(stems) < 6 or "%" in text or not has_token(stems, COMMENT_STEMS):
        return False
    is_delimited = len(stems) < 4 or "(" in text or ":" in text
    return stems[0] == "0" or (stems[-1] == "0" and is_delimited)


def is_counter(stems: list[str]) -> bool:
    """Recognize "12 likes", "4 min read" and "Image 1 of 2"."""
    if len(stems) == 4 and stems[1] == stems[3] == "0":
        return has_token(stems[:1], SLIDE_STEMS)
    return 1 < len(stems) < 8 and "0" in stems[-3:] and has_token(stems[-1:], COUNTER_STEMS)


def find_phrase_kind(words: list[str], text: str) -> int:
    """`words` are the words of `text`, in lower case. Return 0 for no match."""
    key = ""
    for index in range(min(MAX_PHRASE_WORDS, len(words))):
        key += words[index]
        kind = PHRASES.get(key) if index == len(words) - 1 else None
        if kind is None and words[index + 1] == "1" and PHRASES.get(key) == REFERENCES:
            kind = REFERENCES  # A numbered list follows its label in the same block.
        kind = kind or PHRASES.get(key + "-")
        if kind is None and text[len(key)] == ":":
            kind = PHRASES.get(key + ":-")
        if kind is not None:
            return kind
        key += "-"
    return 0
