"""The options page."""

from extension.dom import translate_page
from extension.pages.backup import connect_backup
from extension.pages.consent import connect_consent_switch
from extension.pages.host_permission import connect_host_permission
from extension.pages.settings_form import connect_settings_form
from extension.pages.shortcuts import ALL_COMMANDS, connect_shortcuts
from extension.pages.site_rules_form import connect_site_rules_form
from extension.tasks import spawn_task

translate_page()
connect_shortcuts(ALL_COMMANDS)
connect_backup()
spawn_task(connect_settings_form())
spawn_task(connect_site_rules_form())
spawn_task(connect_host_permission())
spawn_task(connect_consent_switch())
