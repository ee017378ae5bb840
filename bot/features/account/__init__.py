"""Getting started, settings, help, and the account itself."""

from bot.features.account import forgetting, help, linking, settings, start, tools
from bot.routing.routes import Feature

feature = Feature(start.routes, settings.routes, tools.routes, help.routes, linking.routes, forgetting.routes)
