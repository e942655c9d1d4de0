"""Merges the choices that were made in Review into the site's rule."""

from extension.overlay.review.choices import ChoiceSet, list_matches
from extension.overlay.review.selectors import SelectorFinder
from extension.site_rules import SiteRule


def subtract_selector(old_selector: str, selector: str) -> str:
    """Return `old_selector` less what `selector` covers, or "" if no match on this page is left."""
    remainder = f":is({old_selector}):not({selector}, {selector} *)"
    match_count, remaining_count = len(list_matches(old_selector)), len(list_matches(remainder))
    return old_selector if remaining_count == match_count else remainder if remaining_count else ""


class RuleProposal:
    def __init__(self, rule: SiteRule) -> None:
        self.rule: SiteRule = {**rule}
        self.added_count = 0
        self.skipped_count = 0  # Choices that no selector can express.

    def add_selector(self, selector: str, is_kept: bool) -> None:
        rule = self.rule
        own = rule["include_selectors"] if is_kept else rule["exclude_selectors"]
        opposite = rule["exclude_selectors"] if is_kept else rule["include_selectors"]
        own = [*[other for other in own if other != selector], selector]
        remainders = [subtract_selector(other, selector) for other in opposite]
        opposite = [remainder for remainder in remainders if remainder]
        rule["include_selectors"] = own if is_kept else opposite
        rule["exclude_selectors"] = opposite if is_kept else own
        self.added_count += 1


def propose_site_rule(choice_set: ChoiceSet) -> RuleProposal:
    proposal = RuleProposal(choice_set.site_rule)
    tree, choices = choice_set.tree, choice_set.choices
    finders = [SelectorFinder(tree, choices, False), SelectorFinder(tree, choices, True)]
    # A choice removes those inside it, so an outer one always precedes the inner ones here.
    for node, is_kept in choices.entries():
        region = tree.by_node.get(node)
        if region is not None and region.block_count > 0:
            selector = finders[int(is_kept)].find_selector(region)
            if selector is None:
                proposal.skipped_count += 1
            else:
                proposal.add_selector(selector, is_kept)
    return proposal
