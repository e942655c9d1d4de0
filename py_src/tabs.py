"""The page that clips several tabs."""

from extension.dom import translate_page
from extension.pages.tabs_page import open_tabs_page
from extension.tasks import spawn_task

translate_page()
spawn_task(open_tabs_page())
