ask-slot =
    { $slot }
    结合你自己的情况填空，不计分。
slot-saved = 已记在卡片上：

no-feedback = 这次模型没有给出点评。
