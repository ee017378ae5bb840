import io

from PIL import Image, ImageDraw, ImageFont


def picture_of(text):
    image, saved = Image.new("RGB", (900, 200), "white"), io.BytesIO()
    ImageDraw.Draw(image).multiline_text((20, 30), text, "black", ImageFont.load_default(40), spacing=20)
    image.save(saved, "PNG")
    return saved.getvalue()


async def send_photo(person, text, **content):
    return await person.send(
        photo=[person.world.api.upload(picture_of(text)) | {"width": 900, "height": 200}], **content
    )
