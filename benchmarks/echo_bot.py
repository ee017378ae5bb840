"""The yardstick: python-telegram-bot doing nothing but echo."""

import os

from telegram import Update
from telegram.ext import Application, ContextTypes, MessageHandler


async def echo(update: Update, _context: ContextTypes.DEFAULT_TYPE) -> None:
    if update.message:
        await update.message.reply_text(update.message.text or "")


if __name__ == "__main__":
    builder = Application.builder().token(os.environ["TELEGRAM_BOT_TOKEN"]).concurrent_updates(16)
    application = builder.base_url(os.environ["MYNAH_TELEGRAM_API_URL"] + "/bot").build()
    application.add_handler(MessageHandler(None, echo))
    application.run_polling()
