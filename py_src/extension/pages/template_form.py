"""Shows one template in the options page's form, and reads it back."""

from typing import Any, cast

from browser.lang import Map
from browser.ui import Element
from extension.dom import create_element, fill_select, get_element
from extension.i18n import get_message
from extension.pages.setting_field import show_message
from templates.diagnostics import PROPERTY_FIELD
from templates.model import PROPERTY_TYPES, QUOTATION_TEMPLATE, Property, Template

TEXT_FIELDS = ["name", "behavior", "note_name", "path", "body"]
SWITCHES = ["links", "images", "omits_empty"]
MESSAGE_FIELDS = [*TEXT_FIELDS, "properties", "triggers"]

property_controls: Map[Element, list[Element]] = Map()  # A row's name, type and value.


def get_control(field: str) -> Element:
    return get_element(f"template-{field}")


def create_control(tag: str, label_key: str, children: list[Element | str]) -> Element:
    control = create_element(tag, "", children)
    control.setAttribute("aria-label", get_message(label_key))
    control.setAttribute("autocomplete", "off")
    control.setAttribute("spellcheck", "false")
    return control


def add_property_row(item: Property) -> Element:
    """Return the row's first control."""
    name = create_control("input", "property_name", [])
    name.setAttribute("type", "text")
    types = create_control("select", "property_type", [])
    fill_select(types, [(key, get_message(f"type_{key}")) for key in PROPERTY_TYPES])
    value = create_control("textarea", "property_value", [])  # An input would drop line breaks.
    value.setAttribute("rows", "1")
    name.value, types.value, value.value = item["name"], item["type"], item["value"]
    remove_button = create_control("button", "property_remove", ["×"])
    row = create_element("div", "property", [name, types, value, remove_button])
    property_controls.set(row, [name, types, value])
    get_control("properties").js_append(row)
    return name


def remove_property_row(row: Element) -> None:
    property_controls.delete(row)
    row.remove()


def show_template(template: Template) -> None:
    values = cast(Any, template)
    for field in TEXT_FIELDS:
        get_control(field).value = values[field]
    for field in SWITCHES:
        get_control(field).checked = values[field]
    get_control("triggers").value = "\n".join(template["triggers"])
    get_element("triggers-field").hidden = template["id"] == QUOTATION_TEMPLATE["id"]
    for row in list(property_controls.keys()):
        remove_property_row(row)
    for item in template["properties"]:
        add_property_row(item)


def read_template(template_id: str) -> Template:
    properties = [
        {"name": row[0].value.strip(), "type": row[1].value, "value": row[2].value}
        for row in list(property_controls.values())
    ]
    triggers = [line.strip() for line in get_control("triggers").value.split("\n")]
    template: dict[str, object] = {
        "id": template_id,
        "properties": [item for item in properties if item["name"] or item["value"]],
        "triggers": [trigger for trigger in triggers if trigger != ""],
    }
    for field in TEXT_FIELDS:
        template[field] = get_control(field).value.strip()
    for field in SWITCHES:
        template[field] = get_control(field).checked
    return cast(Template, template)


def get_message_field(field: str) -> str:
    """Return the field below which a message about `field` appears."""
    if field.startswith(PROPERTY_FIELD):
        return "properties"
    return field if field in MESSAGE_FIELDS else "body"


def show_form_message(field: str, text: str, invalid_field: str) -> None:
    """Show `text` below `field`. It is an error if `invalid_field` is not ""."""
    for name in MESSAGE_FIELDS:
        is_shown = name == get_message_field(field)
        show_message(f"template-{name}-message", text if is_shown else "", invalid_field != "")
        if name != "properties":
            set_invalid(get_control(name), name == invalid_field)
    for controls in property_controls.values():
        set_invalid(controls[2], PROPERTY_FIELD + controls[0].value.strip() == invalid_field)


def set_invalid(control: Element, is_invalid: bool) -> None:
    control.setAttribute("aria-invalid", "true" if is_invalid else "false")
