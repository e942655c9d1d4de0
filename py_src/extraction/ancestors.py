"""What each container's tags and class names, with those of its ancestors, say about its text."""

from adapters.publishing import MAIL_SIGNATURE_CLASS
from browser.lang import Map, Math, RegExp
from dom.model import Node, get_name_tokens
from extraction.model import Model
from extraction.phrases import KINDS_BY_CLASS_TOKEN, SIGNATURE

MAX_CLASS_TOKENS = 14  # More are a list of states or utilities, and say nothing.
# A third of a twelve-column grid, or less. The lexicon does not see the digit.
NARROW_COLUMN_CLASS = RegExp(r"(?:^| )(?:col-(?:[a-z]{2}-)?|span|grid_|large-|medium-)[234](?: |$)")
CLASS_WEIGHT_DECAY = 0.7
HASH_MASK = 0x1FFFFFFF


class GroupStats:
    """Totals of the segments, the panels or the cards that have the same DOM path."""

    def __init__(self) -> None:
        self.count = 0
        self.text_length = 0
        self.link_length = 0
        self.control_length = 0
        self.prose_length = 0
        self.image_count = 0
        self.thumbnail_count = 0  # Of its cards, those that have one.
        self.weighted_score = 0.001  # The sum of `score * text_length`; see UNSCORED.
        self.content_length = 0  # Of its prose that scores as content.
        self.start_block = -1  # The blocks that its prose spans.
        self.end_block = 0
        self.first_segment_block = 0
        self.last_segment_block = 0


NO_GROUP = GroupStats()


class Panel:
    """The widest short container around a segment: a box, a card, a figure or one paragraph."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.group = NO_GROUP
        self.segment_count = 0
        self.term_count = 0
        self.word_weight = 0
        self.notice_weight = 0
        self.phrase_kind = 0


class ClassFeatures:
    def __init__(self) -> None:
        self.key = 0  # Equal for elements whose first class token is equal.
        self.weight = 0
        self.boilerplate_kind = 0
        self.is_narrow_column = False


class AncestorFeatures:
    """A container is small if it has at most a third of the page's prose."""

    def __init__(self) -> None:
        self.depth = 0
        self.path = 0  # A hash of the tags and first class tokens from the root.
        self.tag_path = 0
        self.class_weight = 0
        self.min_class_weight = 0
        self.max_class_weight = 0
        self.decayed_class_weight = 0
        self.small_class_weight_sum = 0
        self.title_distance = 0  # Levels up to the ancestor that it shares with the title.
        self.shared_prose_length = 0  # That ancestor's.
        self.card_group: GroupStats | None = None
        self.boilerplate_kind = 0  # What a short container around it is named for.
        self.panel: Panel | None = None
        self.article: Node | None = None  # The nearest <article>.
        self.narrow_column: Node | None = None  # The outermost.


def is_mail_signature(node: Node) -> bool:
    """People who write by mail often type their answer inside the mail client's signature."""
    return MAIL_SIGNATURE_CLASS in node.classes


class ClassReader:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.features_by_names: Map[str, ClassFeatures] = Map([("", ClassFeatures())])
        self.keys: Map[str, int] = Map()

    def get_key(self, text: str) -> int:
        key = self.keys.get(text) or self.keys.size + 1
        self.keys.set(text, key)
        return key

    def get_features(self, node: Node) -> ClassFeatures:
        names = node.classes + node.id + node.role + node.semantics
        features = self.features_by_names.get(names)
        if features is None:
            tokens = get_name_tokens(node)
            features = ClassFeatures()
            features.key = self.get_key(tokens[0]) if node.classes else 0
            features.is_narrow_column = NARROW_COLUMN_CLASS.test(node.classes)
            for token in tokens if len(tokens) <= MAX_CLASS_TOKENS else []:
                features.weight += self.model.class_tokens.get(token) or 0
                kind = KINDS_BY_CLASS_TOKEN.get(token)
                if kind == SIGNATURE and (features.boilerplate_kind or is_mail_signature(node)):
                    continue
                # An id is often made from the words of a heading.
                if kind is not None and token in node.classes.lower():
                    features.boilerplate_kind = kind
            self.features_by_names.set(names, features)
        return features

    def inherit_features(
        self, node: Node, above: AncestorFeatures, prose_share: float
    ) -> AncestorFeatures:
        """`prose_share` is the part of the page's prose that `node` holds."""
        own = self.get_features(node)
        tag_key = self.get_key(node.tag)
        weight = 0 if prose_share > 0.9 and own.weight < 0 else own.weight
        features = AncestorFeatures()
        features.depth = above.depth + 1
        features.path = (Math.imul(above.path, 1021) + (own.key << 12) + tag_key) & HASH_MASK
        features.tag_path = (Math.imul(above.tag_path, 509) + tag_key) & HASH_MASK
        features.class_weight = weight
        features.min_class_weight = min(weight, above.min_class_weight)
        features.max_class_weight = max(weight, above.max_class_weight)
        features.decayed_class_weight = weight + int(
            CLASS_WEIGHT_DECAY * above.decayed_class_weight
        )
        if 3 * prose_share <= 1:
            features.small_class_weight_sum = above.small_class_weight_sum + weight
        features.boilerplate_kind = own.boilerplate_kind
        features.article = node if node.tag == "article" else above.article
        features.narrow_column = above.narrow_column or (node if own.is_narrow_column else None)
        return features
