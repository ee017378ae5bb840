terminal-help = 输入方括号里的内容即可按下按钮。/file 路径 [-- 问题] 发送文件；/quit 退出。
no-token = 还没有设置机器人令牌，先在终端里聊。要用 Telegram：给 @BotFather 发送 /newbot，把令牌填到 .env 的 TELEGRAM_BOT_TOKEN，再重新运行。Discord 请看 docs/discord.md。

live-message = 🩺 这是 mynah doctor --live 的测试消息，接下来还有一个按钮、一个文件和一条语音。
live-button = 点一下，看看我能不能收到。mynah run 运行时我就会回应。
live-tap = 点我
live-file = 这是一个测试文件。
live-tone = 语音合成没有响应，所以这是一段测试音。
