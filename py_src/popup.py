"""The toolbar popup."""

from extension.dom import translate_page
from extension.popup.controls import open_popup
from extension.tasks import spawn_task

spawn_task(open_popup())
translate_page()
