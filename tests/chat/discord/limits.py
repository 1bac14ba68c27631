"""Discord's documented size limits, written out apart from the adapter's own."""


def _outside(name, sized, most, least=0):
    return [] if least <= len(sized or "") <= most else [f"{name} has length {len(sized or '')}"]


def _embed_texts(embed):
    yield "title", embed.get("title", ""), 256, 0
    yield "description", embed.get("description", ""), 4096, 0
    yield "footer", embed.get("footer", {}).get("text", ""), 2048, 0
    for field in embed.get("fields", []):
        yield "field name", field["name"].strip(), 256, 1
        yield "field value", field["value"].strip(), 1024, 1


def message_faults(message):
    """Why Discord would refuse this message."""
    embeds, rows = message.get("embeds") or [], message.get("components") or []
    texts = [text for embed in embeds for text in _embed_texts(embed)]
    buttons = [button for row in rows for button in row["components"]]
    sizes = [
        ("content", message.get("content"), 2000),
        ("nonce", message.get("nonce"), 25),
        ("embeds", embeds, 10),
        ("all embeds' text", "".join(text[1] for text in texts), 6000),
        ("rows", rows, 5),
        ("attachments", message.get("attachments"), 10),
        *texts,
        *(("fields", embed.get("fields"), 25) for embed in embeds),
        *(("row", row["components"], 5, 1) for row in rows),
        *(("label", button["label"], 80, 1) for button in buttons),
        *(("custom_id", button["custom_id"], 100, 1) for button in buttons),
        *(("alt", file.get("description"), 1024) for file in message.get("attachments") or []),
    ]
    repeated = len({button["custom_id"] for button in buttons}) < len(buttons)
    return [fault for size in sizes for fault in _outside(*size)] + ["repeated id"] * repeated


def modal_faults(modal):
    """Why Discord would refuse this modal."""
    sizes = [
        ("title", modal["title"], 45, 1),
        ("custom_id", modal["custom_id"], 100, 1),
        ("components", modal["components"], 5, 1),
    ]
    for part in modal["components"]:
        if box := part.get("component"):
            sizes += [
                ("label", part["label"], 45, 1),
                ("description", part.get("description"), 100),
                ("placeholder", box.get("placeholder"), 100),
                ("value", box.get("value"), box["max_length"]),
                ("max_length", range(box["max_length"]), 4000, 1),
            ]
        else:
            sizes.append(("text", part["content"], 4000, 1))
    return [fault for size in sizes for fault in _outside(*size)]
