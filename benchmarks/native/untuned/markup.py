"""Take the tags and the doubled spaces out of a page, and measure what is in bold."""

PAGE = (
    "<h1>The  Harbour</h1> <p>Boats <b>leave at   six</b>, and come back <i>when the <b>tide</b> turns</i>.</p>"
    " <p>No  <b>dogs</b> on the <a href=pier>pier</a>,  please.</p>"
)


def plain(page):
    text, tag, in_tag = "", "", False
    bold = is_bold = 0
    for sign in page:
        if sign == "<":
            in_tag, tag = True, ""
        elif sign == ">":
            in_tag = False
            if tag in ("b", "/b"):
                is_bold = tag == "b"
        elif in_tag:
            tag += sign
        elif sign != " " or not text.endswith(" "):
            text += sign
            bold += is_bold
    return text, bold


def main():
    total = 0
    for start in range(0, 100, 9):
        text, bold = plain(PAGE[start:])
        total += len(text) * 100 + bold + ord(text[7])
    print(total)


if __name__ == "__main__":
    main()
