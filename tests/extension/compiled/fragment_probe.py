"""Exposes the text fragment generator to tests/extension/test_text_fragment.py."""

from browser.lang import globalThis
from templates.page.text_fragment import create_text_fragment_url

globalThis.createTextFragmentUrl = create_text_fragment_url
