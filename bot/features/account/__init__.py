"""Getting started, settings, help, and the account itself."""

from bot.features.account import forgetting, help, linking, settings, start
from bot.routing.routes import Feature

feature = Feature(start.routes, settings.routes, help.routes, linking.routes, forgetting.routes)
