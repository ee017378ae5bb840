"""Concepts, uploads, and the console's own manners."""

import re

from bot.console.visit import PAGES
from bot.wording import wording
from core.learners.store import update
from tests.fakes.classroom import sit

COMMA = "Tenses, past and present"


async def test_concepts_are_added_once_renamed_merged_and_deleted(world, desk, teacher, member):
    await desk.enter(teacher)
    await desk.go("concepts")
    fields = {"skill_name": COMMA, "concept_explanation": "One: the past.\nTwo: the present."}
    await desk.submit("save", await desk.unfold("Add a concept"), **fields)
    for twin in (COMMA.upper(), "介词", "Modal  Verbs"):
        assert "already a concept" in await desk.submit(
            "save", await desk.unfold("Add a concept"), skill_name=twin
        )
        await desk.go("concepts")
    await desk.add_question("He ___ yesterday.", "went", "goes", concept=COMMA.lower())
    await desk.add_question("She ___ now.", "is going", "went", concept="Verbs")
    for concept in (COMMA, "Verbs", COMMA):
        await desk.set_homework(concept, 1, f"{concept} {world.clock.time}")
        told = await member.tap("Start")
        await sit(member, lambda item: False)
    assert "One: the past.\nTwo: the present." in told

    await desk.go("concepts")
    assert "own deck first" in await desk.submit(
        "rename", await desk.unfold(re.compile(r"^Risk")), new_name="Hazards"
    )
    await desk.go("concepts")
    assert "already a concept" in await desk.submit("rename", await desk.unfold(COMMA), new_name="verbs")
    await desk.go("concepts")
    assert COMMA not in await desk.submit("rename", await desk.unfold(COMMA), new_name="时态，过去")
    verbs = desk.page.locator("details.concept", has=desk.page.get_by_text("Verbs", exact=True))
    await desk.unfold("Verbs", verbs)
    await desk.field("merge-into", verbs).fill("时态，过去")
    await desk.confirm("merge", verbs)
    merged = await desk.unfold("时态，过去")
    assert "One: the past.\nTwo" in await desk.field("concept-explanation", merged).input_value()
    assert "no other concept: 2" in await desk.confirm("delete", merged)
    await desk.go("answers")
    assert "3 answers" in await desk.submit("filter", column_concept="时态，过去")

    await desk.go("deck")
    await desk.submit("copy-deck")
    await desk.go("concepts")
    listed = await desk.submit("rename", await desk.unfold(re.compile(r"^Modal verbs")), new_name="Modals")
    assert "Modal verbs" not in listed and "← Modals" in listed
    await desk.submit("save", await desk.unfold("Add a concept"), skill_name="Spare")
    assert "Spare" not in await desk.confirm("delete", await desk.unfold("Spare"))
    await desk.go("class")
    columns = await desk.page.locator("thead span").all_inner_texts()
    assert len(columns) == 25 and {"Modals", "时态，过去"} <= set(columns)


async def test_a_deck_gets_the_preview_that_chat_gives_and_reaches_the_pupils(world, desk, teacher, member):
    listed = "postpone,推迟\nagenda,议程\ndeadline,截止日期\nno meaning here,\n".encode("gbk")
    await teacher.say("/add agenda | 日程")
    in_chat = await world.on_telegram(40).send_file("Unit 1.csv", listed)
    await desk.enter(teacher)
    preview = await desk.upload("cards", "Unit 1.csv", listed)
    assert in_chat.rpartition("\n\n")[0] in preview and "Line 4 is left out" in preview
    added = await desk.submit("import-them")
    assert "3 added" in added and "agenda" in added
    assert "postpone" in await member.say("/learn")

    assert "Which column" in await desk.upload(
        "cards", "more.csv", b"a1,b1,c1\nlaunch,start,begin\nend,stop,halt\n"
    )
    assert "halt" in await desk.submit("see-preview", two_columns="1 3")
    assert "launch" in await desk.submit("import-them", usual_concept="Unit 2")
    concepts = await desk.go("concepts")
    assert "Unit 1" in concepts and "Unit 2" in concepts and "Prepositions" not in concepts
    assert "no questions" in await desk.upload("questions", "deck.csv", listed)


async def test_the_language_button_keeps_the_page_and_the_chat(world, desk, teacher, member):
    await world.db.run(update, await teacher.learner(), is_owner=True)
    await desk.enter(teacher)
    await desk.set_homework("Modal verbs", 5, "一")
    await member.tap("Start")
    await sit(member, lambda item: False)
    await desk.go("answers")
    await desk.submit("filter", column_state="Wrong or partly right")
    address = desk.page.url
    assert "作答记录" in await desk.follow(desk.page.get_by_role("button", name=desk.t("other-language")))
    assert "result=missed" in desk.page.url and desk.page.url.split("?")[0] == address.split("?")[0]
    assert (await teacher.learner()).language == "en"

    desk.t = wording("zh")
    await desk.submit("give-correct", await desk.unfold("改分"))
    await desk.go("settings")
    log = await desk.submit("save")
    assert re.search("评分：User11 · “.+” · 0% → 100%", log) and "每周简报：开" in log and "{" not in log
    keys = r"\b(?:modal verbs|prepositions|inbox|outbox|sent|telegram|sign-in|homework|rules|essay|quiz)\b"
    for path, method, _ in PAGES:
        if method == "GET" and not re.search("export|recordings|lessons/", path):
            await desk.page.goto(
                world.services.console_url + re.sub("{.*?}", "1", path.replace("{learner_id}", "2"))
            )
            filled = await desk.page.locator("input[list]").evaluate_all("all => all.map(each => each.value)")
            assert not re.findall(keys, await desk.text() + " ".join(filled)), path

    await desk.page.goto(world.services.console_url)
    assert "你的班级" in await desk.text()
    for unknown in ("/nowhere", "/admin/classes/1/nowhere", "/admin/leave"):
        response = await desk.page.goto(world.services.console_url + unknown)
        assert response.status in (404, 405) and "没有这个页面" in await desk.text()


async def test_a_form_cannot_send_the_teacher_off_the_console(world, console):
    for back in ("http://127.0.0.1:1/admin", "//127.0.0.1:1", "/admin\\x", "/administrator"):
        assert re.search("Your classes|你的班级", await console("/admin/language", back=back))


async def test_a_banks_questions_take_answers_in_a_pupils_own_words(world, desk, teacher, member):
    bank = """题目,A,B,C,答案,解析
Which is polite?,Could you send it?,Send it.,Send!,A,
FOB 包含运费。,,,,False,FOB 不含运费。
We apologise for the ___.,,,,inconvenience,
"""
    await desk.enter(teacher)
    await desk.upload("questions", "Trade.csv", bank.encode())
    await desk.submit("import-them")
    await desk.set_homework("Trade", 3)
    await member.tap("Start")
    assert "✅" in await member.say("I think could you send it")
    assert "FOB 不含运费。" in await member.say("我觉得是对吧")
    for remark in ("等一下", "hold on", "这题好难啊老师"):
        assert "didn't count" in await member.say(remark)
    assert "2 of 3" in await member.say("inconvenience")
