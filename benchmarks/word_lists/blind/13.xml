<wordbook><item>    <word>wander</word>
    <trans><![CDATA[v. 闲逛；走神]]></trans>
    <phonetic><![CDATA[[ˈwɒndə(r)]]]></phonetic>
    <tags></tags>
    <progress>1</progress>
</item><item>    <word>tidy</word>
    <trans><![CDATA[adj. 整洁的
v. 收拾，整理]]></trans>
    <phonetic><![CDATA[[ˈtaɪdi]]]></phonetic>
    <tags>阅读生词</tags>
    <progress>1</progress>
</item><item>    <word>overdue</word>
    <trans><![CDATA[adj. 逾期的；早该有的]]></trans>
    <phonetic><![CDATA[[ˌəʊvəˈdjuː]]]></phonetic>
    <tags>阅读生词</tags>
    <progress>3</progress>
</item><item>    <word>gossip</word>
    <trans><![CDATA[n. 闲话；爱说闲话的人
vi. 说长道短]]></trans>
    <phonetic><![CDATA[[ˈɡɒsɪp]]]></phonetic>
    <tags></tags>
    <progress>1</progress>
</item><item>    <word>chapter</word>
    <trans><![CDATA[n. （书的）章；人生阶段]]></trans>
    <phonetic><![CDATA[]]></phonetic>
    <tags></tags>
    <progress>-1</progress>
</item><item>    <word>yolk</word>
    <trans><![CDATA[n. 蛋黄]]></trans>
    <phonetic><![CDATA[[jəʊk]]]></phonetic>
    <tags></tags>
    <progress>1</progress>
</item><item>    <word>Thursday</word>
    <trans><![CDATA[n. 星期四，周四]]></trans>
    <phonetic><![CDATA[[ˈθɜːzdeɪ]]]></phonetic>
    <tags>阅读生词</tags>
    <progress>1</progress>
</item><item>    <word>seldom</word>
    <trans><![CDATA[adv. 难得，不常]]></trans>
    <phonetic><![CDATA[[ˈseldəm]]]></phonetic>
    <tags></tags>
    <progress>-1</progress>
</item><item>    <word>napkin</word>
    <trans><![CDATA[n. 餐巾；餐巾纸]]></trans>
    <phonetic><![CDATA[[ˈnæpkɪn]]]></phonetic>
    <tags>阅读生词</tags>
    <progress>1</progress>
</item><item>    <word>flour</word>
    <trans><![CDATA[n. 面粉]]></trans>
    <phonetic><![CDATA[[ˈflaʊə(r)]]]></phonetic>
    <tags>阅读生词</tags>
    <progress>1</progress>
</item><item>    <word>jealous</word>
    <trans><![CDATA[adj. 吃醋的；妒忌的]]></trans>
    <phonetic><![CDATA[[ˈdʒeləs]]]></phonetic>
    <tags>阅读生词</tags>
    <progress>3</progress>
</item><item>    <word>orchard</word>
    <trans><![CDATA[n. 果园]]></trans>
    <phonetic><![CDATA[[ˈɔːtʃəd]]]></phonetic>
    <tags>阅读生词</tags>
    <progress>1</progress>
</item><item>    <word>ferry</word>
    <trans><![CDATA[n. 渡轮
vt. 摆渡；接送]]></trans>
    <phonetic><![CDATA[[ˈferi]]]></phonetic>
    <tags></tags>
    <progress>3</progress>
</item><item>    <word>kettle</word>
    <trans><![CDATA[n. 烧水壶]]></trans>
    <phonetic><![CDATA[]]></phonetic>
    <tags>阅读生词</tags>
    <progress>10</progress>
</item><item>    <word>badge</word>
    <trans><![CDATA[n. 徽章；证章]]></trans>
    <phonetic><![CDATA[[bædʒ]]]></phonetic>
    <tags></tags>
    <progress>1</progress>
</item><item>    <word>itch</word>
    <trans><![CDATA[vi. 发痒；渴望
n. 痒]]></trans>
    <phonetic><![CDATA[[ɪtʃ]]]></phonetic>
    <tags></tags>
    <progress>10</progress>
</item><item>    <word>elbow</word>
    <trans><![CDATA[n. 胳膊肘
vt. 用肘挤开]]></trans>
    <phonetic><![CDATA[[ˈelbəʊ]]]></phonetic>
    <tags></tags>
    <progress>-1</progress>
</item><item>    <word>pledge</word>
    <trans><![CDATA[n. 誓言；抵押品
vt. 郑重承诺]]></trans>
    <phonetic><![CDATA[[pledʒ]]]></phonetic>
    <tags></tags>
    <progress>1</progress>
</item><item>    <word>envy</word>
    <trans><![CDATA[n. 羡慕；眼红
vt. 忌妒]]></trans>
    <phonetic><![CDATA[[ˈenvi]]]></phonetic>
    <tags></tags>
    <progress>10</progress>
</item><item>    <word>gadget</word>
    <trans><![CDATA[n. 小装置，小玩意儿]]></trans>
    <phonetic><![CDATA[[ˈɡædʒɪt]]]></phonetic>
    <tags></tags>
    <progress>-1</progress>
</item><item>    <word>yawn</word>
    <trans><![CDATA[vi. 打哈欠
n. 哈欠；乏味的事]]></trans>
    <phonetic><![CDATA[[jɔːn]]]></phonetic>
    <tags>阅读生词</tags>
    <progress>10</progress>
</item><item>    <word>zipper</word>
    <trans><![CDATA[n. 拉链]]></trans>
    <phonetic><![CDATA[[ˈzɪpə(r)]]]></phonetic>
    <tags></tags>
    <progress>-1</progress>
</item><item>    <word>vague</word>
    <trans><![CDATA[adj. 含糊的；记不清的]]></trans>
    <phonetic><![CDATA[]]></phonetic>
    <tags></tags>
    <progress>1</progress>
</item><item>    <word>bundle</word>
    <trans><![CDATA[n. 一捆，一包
vt. 捆绑销售]]></trans>
    <phonetic><![CDATA[[ˈbʌndl]]]></phonetic>
    <tags>阅读生词</tags>
    <progress>-1</progress>
</item><item>    <word>jar</word>
    <trans><![CDATA[n. 广口瓶；一罐的量]]></trans>
    <phonetic><![CDATA[[dʒɑː(r)]]]></phonetic>
    <tags></tags>
    <progress>10</progress>
</item><item>    <word>vinegar</word>
    <trans><![CDATA[n. 醋]]></trans>
    <phonetic><![CDATA[[ˈvɪnɪɡə(r)]]]></phonetic>
    <tags></tags>
    <progress>-1</progress>
</item></wordbook>
