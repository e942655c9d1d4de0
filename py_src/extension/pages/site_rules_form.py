"""The section of the options page that lists, edits and deletes site rules."""

from browser.lang import JSON
from browser.ui import Element, document
from extension.dom import create_button, create_element, get_element
from extension.i18n import format_message, get_message
from extension.pages.setting_field import set_message
from extension.site_rules import (
    SiteRule,
    add_site_rules_listener,
    create_empty_rule,
    load_site_rules,
    save_site_rule,
)
from interop.lang import find_first

displayed_rules = ""  # As JSON. The form's own writes must not rebuild it under the caret.
pending_write_count = 0


async def connect_site_rules_form() -> None:
    add_site_rules_listener(lambda: render_site_rules())
    await render_site_rules()


async def render_site_rules() -> None:
    global displayed_rules
    is_own_write = pending_write_count > 0
    rules = await load_site_rules()
    if is_own_write or pending_write_count > 0 or JSON.stringify(rules) == displayed_rules:
        return
    displayed_rules = JSON.stringify(rules)
    rules.reverse()  # The latest first.
    get_element("site-rule-list").replaceChildren(*[SiteRuleRow(rule).element for rule in rules])
    get_element("site-rules-empty").hidden = len(rules) > 0


async def write_site_rule(rule: SiteRule) -> bool:
    global displayed_rules, pending_write_count
    pending_write_count += 1
    is_saved = await save_site_rule(rule)
    displayed_rules = JSON.stringify(await load_site_rules())
    pending_write_count -= 1
    return is_saved


def is_invalid_selector(selector: str) -> bool:
    try:
        document.querySelector(selector)
    except Exception:
        return True
    return False


def create_selector_field(class_name: str, selectors: list[str]) -> Element:
    field = create_element("textarea", class_name, [])
    field.setAttribute("autocomplete", "off")
    field.setAttribute("spellcheck", "false")
    field.value = "\n".join(selectors)
    return field


def read_selectors(field: Element) -> list[str]:
    return [line.strip() for line in field.value.split("\n") if line.strip()]


class SiteRuleRow:
    """Saves each valid rule as it is typed. An invalid one undoes the whole edit."""

    def __init__(self, rule: SiteRule) -> None:
        self.host = rule["host"]
        self.valid_rule = rule  # The last rule that was written, kept after a deletion.
        self.committed_rule = rule  # `valid_rule` before the current edit.
        self.include_field = create_selector_field("include", rule["include_selectors"])
        self.exclude_field = create_selector_field("exclude", rule["exclude_selectors"])
        labels: list[Element | str] = [
            create_element("label", "field", [get_message(f"site_rule_{field.className}"), field])
            for field in [self.include_field, self.exclude_field]
        ]
        self.fields = create_element("div", "pair", labels)
        self.fields.addEventListener("focusin", lambda _: self.commit_rule())
        self.fields.addEventListener("input", lambda _: self.save_rule())
        self.delete_button = create_button(
            get_message("site_rule_delete"), "link", lambda: self.toggle_deletion()
        )
        self.message = create_element("p", "message", [])
        self.message.setAttribute("role", "status")
        heading = create_element(
            "div", "spread", [create_element("h3", "", [self.host]), self.delete_button]
        )
        self.element = create_element("div", "site-rule", [heading, self.fields, self.message])
        self.element.setAttribute("role", "group")
        self.element.setAttribute("aria-label", self.host)

    def show_message(self, text: str, is_error: bool) -> None:
        set_message(self.message, text, is_error)

    def commit_rule(self) -> None:
        self.committed_rule = self.valid_rule

    async def roll_back(self, error_message: str) -> None:
        """A valid prefix of the rejected text may have been saved."""
        self.valid_rule = self.committed_rule
        await write_site_rule(self.committed_rule)
        self.show_message(error_message, True)

    async def save_rule(self) -> None:
        invalid_selector = ""
        for field in [self.exclude_field, self.include_field]:
            selector = find_first(read_selectors(field), is_invalid_selector) or ""
            field.setAttribute("aria-invalid", "true" if selector else "false")
            invalid_selector = selector or invalid_selector
        if invalid_selector:
            await self.roll_back(format_message("site_rule_invalid", [invalid_selector]))
            return
        rule: SiteRule = {
            "host": self.host,
            "include_selectors": read_selectors(self.include_field),
            "exclude_selectors": read_selectors(self.exclude_field),
        }
        self.valid_rule = rule
        if await write_site_rule(rule):
            self.show_message(get_message("saved"), False)
        elif self.valid_rule is rule:  # No later input superseded `rule`.
            await self.roll_back(get_message("site_rule_refused"))

    async def toggle_deletion(self) -> None:
        """A deleted rule keeps its row until the page closes, so that it can be restored."""
        if self.fields.hidden:
            self.fields.hidden = False
            self.commit_rule()
            await self.save_rule()
        elif await write_site_rule(create_empty_rule(self.host)):
            self.fields.hidden = True
            self.show_message(get_message("site_rule_deleted"), False)
        else:
            self.show_message(get_message("site_rule_refused"), True)
        key = "site_rule_restore" if self.fields.hidden else "site_rule_delete"
        self.delete_button.textContent = get_message(key)
