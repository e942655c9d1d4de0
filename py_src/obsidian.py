"""The page that hands a note to Obsidian."""

from extension.dom import translate_page
from extension.pages.obsidian_handoff import launch_obsidian
from extension.tasks import spawn_task

translate_page()
spawn_task(launch_obsidian())
