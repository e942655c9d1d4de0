"""Removes credentials and tracking parameters from a URL.

The engine runs this module compiled and CPython programs import it, so it uses only `str` methods.
"""

SECRET_SUFFIXES = (
    "token secret password passwd signature credential credentials apikey accesskey authkey"
    " sessid sessionid samlresponse samlrequest samlart verifier"
)
SECRET_NAMES = " auth authorization jwt otp pass pwd sig "
# These also name pages ("?ticket=412"), so only a long value counts as a secret.
AMBIGUOUS_NAMES = " key session sid ticket hash nonce "
MIN_AMBIGUOUS_SECRET_LENGTH = 16
TRACKING_NAMES = " fbclid gclid yclid "
MAX_ENCODING_DEPTH = 5
HEX_DIGITS = "0123456789abcdef"


def decode_ascii_escapes(text: str) -> str:
    """Return `text` in lower case, with percent-encoded ASCII decoded, also if encoded again."""
    text = text.lower()
    for _ in range(MAX_ENCODING_DEPTH if "%" in text else 0):
        parts = text.split("%")
        for index in range(1, len(parts)):
            part = parts[index]
            if len(part) >= 2 and part[0] in "01234567" and part[1] in HEX_DIGITS:
                parts[index] = chr(16 * int(part[0]) + HEX_DIGITS.find(part[1])).lower() + part[2:]
            else:
                parts[index] = "%" + part
        text = "".join(parts)
    return text


def is_signing_parameter(parameter: str) -> bool:
    return parameter.lower().startswith("x-amz-") or parameter.lower().startswith("x-goog-")


def is_secret_pair(name: str, value: str, has_state: bool, is_strict: bool) -> bool:
    if name == "code":  # An OAuth authorization code comes with `state`.
        return has_state or len(value) >= MIN_AMBIGUOUS_SECRET_LENGTH
    if is_signing_parameter(name):
        return True
    # "user[password]" and "user.password" have two components, and "token[]" has one.
    for component in name.replace("]", "").replace(".", "[").split("["):
        if f" {component} " in SECRET_NAMES:
            return True
        if f" {component} " in AMBIGUOUS_NAMES:
            if is_strict or len(value) >= MIN_AMBIGUOUS_SECRET_LENGTH:
                return True
        letters = component.replace("_", "").replace("-", "")
        for suffix in SECRET_SUFFIXES.split(" "):
            if letters.endswith(suffix):
                return True
    return False


def has_nested_secret(value: str, is_strict: bool) -> bool:
    """Return whether the decoded `value` contains a URL or parameter list with credentials."""
    value = value.replace("?", "&").replace("#", "&").replace(";", "&")
    has_state = "&state=" in value
    for parameter in value.split("&"):
        for remainder in parameter.split("://")[1:]:
            if "@" in remainder.split("/")[0]:
                return True
        parts = parameter.split("=")
        for index in range(1, len(parts)):
            if is_secret_pair(parts[index - 1].split("/")[-1], parts[index], has_state, is_strict):
                return True
    return False


def is_secret_parameter(parameter: str, has_state: bool, is_strict: bool) -> bool:
    """`parameter` is "name=value", and `has_state` tells whether `state` is among its siblings."""
    separator = parameter.find("=")
    if separator < 0:
        return False
    name = decode_ascii_escapes(parameter[:separator])
    value = decode_ascii_escapes(parameter[separator + 1 :])
    return is_secret_pair(name, value, has_state, is_strict) or has_nested_secret(value, is_strict)


def split_before(text: str, index: int) -> list[str]:
    return [text, ""] if index < 0 else [text[:index], text[index:]]


def split_parameter_lists(url: str) -> list[str]:
    """Split `url` so that each part but the first is a delimiter and a parameter list."""
    base, fragment = split_before(url, url.find("#"))
    path, query = split_before(base, base.find("?"))
    route, route_query = split_before(fragment, fragment.find("?"))
    parts = path.split(";")[:1]
    for segment in path.split(";")[1:]:
        for part in split_before(";" + segment, (";" + segment).find("/")):
            parts.append(part)
    # A router may put parameters in its last segment: "#/callback/access_token=…".
    prefix = route[: route.find("=") + 1]
    route_parts = split_before(route, max(prefix.rfind("/"), prefix.rfind(";"), prefix.rfind("!")))
    return [parts[0], *[part for part in [*parts[1:], query, *route_parts, route_query] if part]]


def find_secrets(url: str, is_strict: bool = False) -> list[str]:
    """Return the "name=value" parameters of `url` that hold credentials."""
    secrets: list[str] = []
    for part in split_parameter_lists(url)[1:] if "=" in url else []:
        has_state = "&state=" in f"&{part[1:]}"
        for parameter in part[1:].split("&"):
            if is_secret_parameter(parameter, has_state, is_strict):
                secrets.append(parameter)
    return secrets


def is_tracking_parameter(parameter: str) -> bool:
    name = parameter.split("=")[0].lower()
    return name.startswith("utm_") or f" {name} " in TRACKING_NAMES


def remove_userinfo(url: str) -> str:
    start = url.find(":") + 3
    if "@" not in url or url[start - 3 : start] != "://":
        return url
    authority = url[start:].split("/")[0].split("?")[0].split("#")[0]
    return url[:start] + url[start + authority.rfind("@") + 1 :]


def has_own_signature(url: str, secrets: list[str]) -> bool:
    """Return whether `url` is signed, and with a signature that is not in `secrets`."""
    for parameter in url.split("#")[0].split("?")[-1].split("&"):
        if is_signing_parameter(parameter) and "-signature=" in parameter.lower():
            return parameter not in secrets
    return False


def remove_parameters(url: str, secrets: list[str], removes_tracking: bool) -> str:
    """Return `url` without its user name, its password and the parameters in `secrets`."""
    url = remove_userinfo(url)
    if "=" not in url or (len(secrets) == 0 and not removes_tracking):
        return url
    if has_own_signature(url, secrets):  # It shares the algorithm and key id with a signed page.
        secrets = [secret for secret in secrets if not is_signing_parameter(secret)]
    parts = split_parameter_lists(url)
    url = parts[0]
    for part in parts[1:]:
        kept = [
            parameter
            for parameter in part[1:].split("&")
            if parameter not in secrets
            and not (removes_tracking and part[0] == "?" and is_tracking_parameter(parameter))
        ]
        url += part[0] + "&".join(kept) if len(kept) > 0 else ""
    return url[:-1] if url.endswith("#") else url


def sanitize_url(url: str, is_strict: bool = False) -> str:
    """Sanitize a page's URL. `is_strict` also removes short values of AMBIGUOUS_NAMES."""
    return remove_parameters(url, find_secrets(url, is_strict), True)
