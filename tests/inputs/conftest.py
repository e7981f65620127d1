from tests.support.commands import cli, workplace

__all__ = ["cli", "workplace"]
