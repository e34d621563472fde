"""The end of a day's training offers the day's lesson."""

from bot.features.course import views
from bot.features.training.views import answered

answered.day_done.connect(views.buttons_for_today)
