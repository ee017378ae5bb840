ask-slot =
    { $slot }
    结合你自己的情况填空，不计分。
slot-saved = 已记在卡片上：
slot-corrected = 改了一下，已记在卡片上：
slot-not-saved = 这句好像有问题，先没有保存：
slot-needs-english = 先没有保存，这句要用英语写。
slot-again = 重写
keep-mine = 按我的原句保存

no-feedback = 这次模型没有给出点评。
ask-own-sentence = 用“{ $text }”写一个你自己的句子。
