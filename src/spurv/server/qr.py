"""A link as a QR code."""

import segno
from starlette.responses import Response


def qr_code(link: str) -> Response:
    picture = segno.make(link, micro=False).svg_inline(omitsize=True, border=3, light="#fff")
    with_namespace = picture.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1)
    return Response(with_namespace, media_type="image/svg+xml")
