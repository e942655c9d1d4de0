"""The user's keep-or-exclude choices. The engine decides their effect."""

from typing import Any

from api import ClipOptions, ReviewBlock
from browser.lang import Map, globalThis
from browser.ui import Element, document, location, performance
from extension.overlay.review.regions import Region, RegionTree, contains_region
from extension.site_rules import SiteRule
from text.page_url import get_page_key

FIXED_RULE_IDS = ["title", "tab_label", "post_header", "footnote", "footnotes_heading"]

type Choice = tuple[Element, bool]  # A region's node, and whether it is kept.


def list_matches(selector: str) -> list[Element]:
    try:
        return list(document.querySelectorAll(selector))
    except Exception:  # An imported selector may be invalid in this browser.
        return []


def keep_matching(selectors: list[str]) -> list[str]:
    return [selector for selector in selectors if len(list_matches(selector)) > 0]


def get_confirmed_options() -> Any:
    """Return what `ChoiceSet.confirm` published for the current page, or None."""
    return globalThis.CleanWebClipperGetChoices and globalThis.CleanWebClipperGetChoices()


class Toggle:
    def __init__(self, region: Region, previous_choices: list[Choice]) -> None:
        self.region = region
        self.previous_choices = previous_choices
        self.previous_kept_count = region.kept_count


class ChoiceSet:
    def __init__(self, site_rule: SiteRule) -> None:
        self.site_rule = site_rule
        self.tree = RegionTree()
        self.choices: Map[Element, bool] = Map()
        # The choices inside a region that its own choice replaced, for the next toggle to restore.
        self.replaced_choices: Map[Element, list[Choice]] = Map()
        self.unverified_toggle: Toggle | None = None
        self.engine_duration_ms = 0.0
        self.run_engine()
        self.unchosen_blocks = Map([(region.node, region.block) for region in self.tree.blocks])
        confirmed = get_confirmed_options()
        if confirmed is not None and len(confirmed["choices"]) > 0:
            self.choices = Map(confirmed["choices"])
            self.run_engine()

    def get_node_options(self) -> ClipOptions:
        options: ClipOptions = {"include_nodes": [], "exclude_nodes": []}
        for node, is_kept in self.choices.entries():
            region = self.tree.by_node.get(node)
            block = None if region is None else region.block
            nodes = options["include_nodes"] if is_kept else options["exclude_nodes"]
            for choice_node in [node] if block is None else block["choice_nodes"]:
                nodes.append(choice_node)
        # The innermost match decides, so a choice must also name the rule's matches inside it.
        for element in self.list_rule_matches():
            choice = self.find_choice(self.tree.find_closest(element))
            if choice is not None:
                (options["include_nodes"] if choice else options["exclude_nodes"]).append(element)
        return options

    def list_rule_matches(self) -> list[Element]:
        selectors = [*self.site_rule["include_selectors"], *self.site_rule["exclude_selectors"]]
        matches: list[Element] = []
        for selector in selectors:
            for element in list_matches(selector):
                matches.append(element)
        return matches

    def run_engine(self) -> None:
        started, rule = performance.now(), self.site_rule
        options: ClipOptions = {
            **self.get_node_options(),
            "include_selectors": keep_matching(rule["include_selectors"]),
            "exclude_selectors": keep_matching(rule["exclude_selectors"]),
        }
        self.tree.update(globalThis.CleanWebClipper.review(document, options))
        self.engine_duration_ms = performance.now() - started

    def get_error_code(self) -> str:
        """Return the error code for a page on which the engine found no block."""
        status = globalThis.CleanWebClipper.clip(document, {})["status"]
        return "too_large" if status == "too_large" else "empty"

    def find_choice(self, region: Region | None) -> bool | None:
        """Return the innermost choice at or above `region`."""
        while region is not None and not self.choices.has(region.node):
            region = region.parent
        return None if region is None else self.choices.get(region.node)

    def has_choice_for(self, region: Region) -> bool:
        return self.find_choice(region) is not None

    def toggle(self, region: Region) -> None:
        """Update the tree with the expected result, which `verify_toggle` then corrects."""
        toggle = Toggle(region, list(self.choices.entries()))
        self.unverified_toggle = toggle
        was_kept = region.kept_count > 0 and region.kept_count >= region.excluded_count
        had_choice = self.choices.has(region.node)
        inner_choices = self.remove_choices_within(region)
        if had_choice:
            for node, is_kept in self.replaced_choices.get(region.node) or []:
                self.choices.set(node, is_kept)
            self.predict_blocks(region)
            if region.kept_count != toggle.previous_kept_count:
                return
            self.remove_choices_within(region)  # A site rule has the same effect as the choice.
        self.choices.set(region.node, not was_kept)
        self.replaced_choices.set(region.node, [] if had_choice else inner_choices)
        self.predict_blocks(region)

    def predict_blocks(self, toggled_region: Region) -> None:
        blocks: list[ReviewBlock] = []
        for region in self.tree.blocks:
            block = region.block
            if block is not None and contains_region(toggled_region, region):
                block = self.unchosen_blocks.get(region.node) or block
                is_kept = self.find_choice(region)
                if is_kept is not None and block["rule_id"] not in FIXED_RULE_IDS:
                    block = {
                        **block,
                        "disposition": "kept" if is_kept else "excluded",
                        "rule_id": "" if is_kept else "user_choice",
                        "is_doubtful": False,
                    }
            if block is not None:
                blocks.append(block)
        self.tree.update(blocks)

    def verify_toggle(self) -> bool:
        """Run the engine. If the last toggle changed nothing, undo it and return False."""
        toggle = self.unverified_toggle
        if toggle is None:
            return True
        self.unverified_toggle = None
        self.run_engine()
        if toggle.region.kept_count != toggle.previous_kept_count:
            return True
        self.choices = Map(toggle.previous_choices)
        self.run_engine()
        return False

    def remove_choices_within(self, region: Region) -> list[Choice]:
        removed = [
            choice
            for choice in list(self.choices.entries())
            if contains_region(region, self.tree.by_node.get(choice[0]))
        ]
        for node, _ in removed:
            self.choices.delete(node)
        return removed

    def confirm(self, proposed_rule: SiteRule) -> None:
        """Apply the choices to every article clip of this page, until it is left or reloaded."""
        page_key = get_page_key(location.href)
        options = {
            **self.get_node_options(),
            "force": True,
            "choices": list(self.choices.entries()),
            "proposed_rule": proposed_rule,  # For "Report this page".
        }
        globalThis.CleanWebClipperGetChoices = lambda: (
            options if get_page_key(location.href) == page_key else None
        )
