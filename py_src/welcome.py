"""The page shown once after installing."""

from extension.dom import translate_page
from extension.pages.consent import connect_consent_question
from extension.pages.shortcuts import MAIN_COMMANDS, connect_shortcuts

translate_page()
connect_shortcuts(MAIN_COMMANDS)
connect_consent_question()
