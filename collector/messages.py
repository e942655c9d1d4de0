"""The report form's messages in each language."""

from collector.reports import MAX_COMMENT_LENGTH, MAX_URL_LENGTH
from collector.store import REPORT_RETENTION_DAYS

ENGLISH = {
    "title": "Report this page",
    "intro": "Was a page refused, or did text go missing? Reported pages get fixed first. "
    "Nothing is sent until you press the button.",
    "url": "Page address",
    "url_hint": "We remove passwords and the access tokens we recognise. "
    "Delete anything else that is private.",
    "comment": "What went wrong? (optional)",
    "comment_hint": "For example: the table under the second heading is missing.",
    "version": "Extension version",
    "browser": "Browser",
    "mode": "Mode",
    "result": "Result",
    "unknown": "Not given",
    "chrome": "Chrome",
    "firefox": "Firefox",
    "article": "Article",
    "selection": "Selection",
    "page": "Whole page",
    "element": "Picked element",
    "ok": "Copied",
    "no_article": "No article found",
    "too_large": "Page too large",
    "protected": "Protected page",
    "error": "Error",
    "send": "Send report",
    "privacy": f"We keep these fields and today’s date for {REPORT_RETENTION_DAYS} days. The "
    "server sees your IP address and User-Agent, as with any request, and stores neither.",
    "not_sent": "The report was not saved.",
    "invalid": "Correct the marked fields and send it again.",
    "too_many": "Too many reports came from your network. Try again in an hour.",
    "day_full": "We cannot take more reports today. Try again tomorrow.",
    "unavailable": "The server has a problem. Try again in a few minutes.",
    "cross_site": "It came from another site. Check the fields before you send it.",
    "bad_url": "Enter a web address that starts with http:// or https://.",
    "long_url": f"Shorten the address: the limit is {MAX_URL_LENGTH:,} characters once encoded.",
    "long_comment": f"Shorten the comment to {MAX_COMMENT_LENGTH:,} characters.",
    "bad_version": "Enter a version such as 1.2.0, or leave it empty.",
    "bad_choice": "Choose a value from the list.",
    "sent_title": "Report sent",
    "sent": "Thank you. You can close this tab.",
}

RUSSIAN = {
    "title": "Сообщить о странице",
    "intro": "Статья не нашлась или часть текста пропала? Такие страницы мы исправляем первыми. "
    "Пока вы не нажмёте кнопку, ничего не отправится.",
    "url": "Адрес страницы",
    "url_hint": "Пароли и распознанные токены доступа мы удалим. "
    "Остальные личные данные уберите сами.",
    "comment": "Что пошло не так? (необязательно)",
    "comment_hint": "Например: пропала таблица под вторым заголовком.",
    "version": "Версия расширения",
    "browser": "Браузер",
    "mode": "Режим",
    "result": "Результат",
    "unknown": "Не указан",
    "chrome": "Chrome",
    "firefox": "Firefox",
    "article": "Статья",
    "selection": "Выделение",
    "page": "Вся страница",
    "element": "Выбранный элемент",
    "ok": "Скопировано",
    "no_article": "Статья не найдена",
    "too_large": "Слишком большая",
    "protected": "Защищённая страница",
    "error": "Ошибка",
    "send": "Отправить",
    "privacy": f"Эти поля и сегодняшнюю дату мы храним {REPORT_RETENTION_DAYS} дней. Как и при "
    "любом запросе, сервер видит ваш IP-адрес и User-Agent, но не сохраняет их.",
    "not_sent": "Сообщение не сохранено.",
    "invalid": "Исправьте отмеченные поля и отправьте его ещё раз.",
    "too_many": "Из вашей сети пришло слишком много сообщений. Попробуйте через час.",
    "day_full": "Сегодня мы больше не можем принимать сообщения. Попробуйте завтра.",
    "unavailable": "На сервере неполадки. Попробуйте через несколько минут.",
    "cross_site": "Оно пришло с другого сайта. Проверьте поля перед отправкой.",
    "bad_url": "Введите веб-адрес, который начинается с http:// или https://.",
    "long_url": f"Сократите адрес: предел — {MAX_URL_LENGTH} символов после кодирования.",
    "long_comment": f"Сократите комментарий до {MAX_COMMENT_LENGTH} символов.",
    "bad_version": "Введите версию, например 1.2.0, или оставьте поле пустым.",
    "bad_choice": "Выберите значение из списка.",
    "sent_title": "Сообщение отправлено",
    "sent": "Спасибо! Эту вкладку можно закрыть.",
}

MESSAGES = {"en": ENGLISH, "ru": RUSSIAN}
