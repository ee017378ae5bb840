terminal-help = Press a button by typing what is in its brackets. /file PATH [-- question] sends a file; /quit leaves.
no-token = No bot token is set, so we'll talk here. For Telegram: send /newbot to @BotFather, put the token in .env as TELEGRAM_BOT_TOKEN, and run this again. For Discord, see docs/discord.md.

live-message = 🩺 This is mynah doctor --live. A button, a file and a voice note follow.
live-button = Tap this to check that taps reach me. I answer while mynah run is running.
live-tap = Tap me
live-file = A test file.
live-tone = A test tone, since no voice answered.
