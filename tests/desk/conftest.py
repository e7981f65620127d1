from tests.support.browser import browser, new_tab
from tests.support.commands import cli, workplace
from tests.support.desk import serve

__all__ = ["browser", "cli", "new_tab", "serve", "workplace"]
