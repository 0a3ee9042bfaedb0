import pytest

from tests.support.designing import DesignerUser
from tests.ui.conftest import new_user

__all__ = ["new_user"]


@pytest.fixture
def new_maker(new_user, qtbot):
    return lambda: DesignerUser(new_user().window, qtbot)


@pytest.fixture
def maker(new_maker):
    return new_maker()
