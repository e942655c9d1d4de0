"""What is the same for every segment of a page."""

from adapters.registry import MANUAL_GENERATORS
from browser.lang import URL, RegExp
from dom.model import Node
from dom.structured_data import StructuredData, declares_article, get_meta, get_strings, to_list
from extraction.ancestors import GroupStats
from extraction.segmentation import Segmentation
from text.words import has_token, split_words

MANUAL_URL = RegExp(
    r"//(?:docs?|wiki|developers?|manual)\.|/(?:docs?|wiki|manual|man|api|reference|guide)/"
)
PRICE = RegExp(r"[$€£₽] ?\d|\d ?(?:[€₽]|руб)")
MAX_PRICE_LENGTH = 40
MAX_DECLARED_TEXT_LENGTH = 20_000
MAX_QUESTION_COUNT = 50
MAIN_GROUP_LENGTH = 1200


def collect_declared_text(data: StructuredData) -> str:
    """Return the text that the page's structured data gives as its content."""
    text = get_meta(data, "og:description") + "\n" + get_meta(data, "description")
    for json_ld in data.json_ld_objects:
        for name in ["articleBody", "recipeIngredient", "text"]:
            text += "\n".join(get_strings(json_ld[name])) if json_ld[name] is not None else ""
        for question in to_list(json_ld["mainEntity"])[:MAX_QUESTION_COUNT]:
            answer = question and question["acceptedAnswer"]
            text += "\n".join(get_strings(answer and answer["text"]))
    return text[:MAX_DECLARED_TEXT_LENGTH]


def get_shared_depth(segmentation: Segmentation, block_index: int) -> int:
    """Return the depth of the narrowest container that has both the title and that block."""
    if block_index < 0:
        return 0
    container = segmentation.snapshot.blocks[block_index].container
    ancestors = segmentation.ancestors[container.container_index]
    return ancestors.depth - ancestors.title_distance


class PageFeatures:
    def __init__(self, segmentation: Segmentation, data: StructuredData) -> None:
        snapshot = segmentation.snapshot
        end = len(snapshot.blocks)
        self.link_share = (
            100 * segmentation.link_lengths[end] / (segmentation.text_lengths[end] + 1)
        )
        self.max_parent_group_prose = 1
        self.price_count = 0
        for segment in segmentation.segments:
            self.max_parent_group_prose = max(
                self.max_parent_group_prose, segment.parent_path_group.prose_length
            )
            if segment.text_length < MAX_PRICE_LENGTH and PRICE.test(segment.block.text):
                self.price_count += 1
        # The first sizeable body of prose under the title.
        self.main_path_group = GroupStats()
        min_length = min(MAIN_GROUP_LENGTH, 0.3 * self.max_parent_group_prose)
        for segment in segmentation.segments:
            if segment.start_block > segmentation.title_index and segment.prose_length > 0:
                if segment.parent_path_group.prose_length > min_length:
                    self.main_path_group = segment.parent_path_group
                    break
        self.title_article: Node | None = None
        self.title_depth = 0
        if segmentation.title_index >= 0:
            title_container = snapshot.blocks[segmentation.title_index].container
            self.title_article = segmentation.ancestors[title_container.container_index].article
            self.title_depth = segmentation.ancestors[title_container.container_index].depth
        self.lead_depth = get_shared_depth(
            segmentation, -1 if segmentation.lead is None else segmentation.lead.index
        )
        self.main_depth = get_shared_depth(segmentation, self.main_path_group.start_block)
        url = URL.parse(snapshot.url)
        self.url_path = "" if url is None else url.pathname
        self.url_query = "" if url is None else url.search
        self.prose_root = snapshot.nodes[0]  # The narrowest element with half of the prose.
        for container in snapshot.containers:
            if 2 * segmentation.get_prose_length(container) > segmentation.total_prose_length:
                self.prose_root = container
        self.document_title = data.title
        types = data.types
        declared_type = get_meta(data, "og:type").lower()
        self.article_evidence = (1 if declares_article(data) else 0) + (
            2 if declared_type == "article" else 0
        )
        self.is_declared_product = "Product" in types or "product" in declared_type
        self.is_declared_listing = has_token(
            types.split(" "), "CollectionPage ItemList SearchResultsPage"
        )
        self.thread_evidence = segmentation.discussion.thread_evidence
        generator_words = split_words(get_meta(data, "generator"))
        self.is_manual = MANUAL_URL.test(snapshot.url) or has_token(
            generator_words, MANUAL_GENERATORS
        )
        self.declared_text = collect_declared_text(data)
