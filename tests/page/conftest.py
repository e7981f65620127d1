from tests.support.browser import browser, new_tab
from tests.support.commands import cli, workplace

__all__ = ["browser", "cli", "new_tab", "workplace"]
