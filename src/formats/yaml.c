#include "formats/yaml.h"

#include "base/names.h"

#include <string.h>
#include <yaml.h>

enum {
    DEEPEST = 64,
    MOST_NODES = 1000000,
    MOST_ALIASED_NODES = 200000, /* Nodes that aliases may add, were they written out. */
    TEXT_PER_NODE = 64           /* A long text counts as a node for each so many bytes. */
};

static const char NO_BREAK_SPACE[] = "\302\240";

/* A node, with the number of nodes and of levels that it stands for. */
typedef struct {
    const tp_yaml *node;
    int64_t size;
    int32_t height;
} subtree;

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *name, *text;
    tp_arena *arena;
    tp_diags *diags;
    TP_ARRAY(const char *) lines;
    TP_ARRAY(const void *) pending; /* The items of the lists that are still open. */
    TP_ARRAY(subtree) anchored;
    tp_names anchors;
    int64_t nodes, aliased;
} loader;

static tp_place place_of(const loader *run, yaml_mark_t mark) {
    const char *line = mark.line < run->lines.count ? run->lines.items[mark.line] : NULL;
    return (tp_place){run->name, (int32_t)mark.line + 1, (int32_t)mark.column + 1, line};
}

static tp_status syntax_error(const loader *run) {
    const yaml_parser_t *parser = &run->parser;
    if (parser->error == YAML_MEMORY_ERROR) {
        return TP_NO_MEMORY;
    }
    tp_place place = place_of(run, parser->problem_mark);
    if (parser->error == YAML_READER_ERROR) {
        tp_text text = {(char *)run->name, (char *)run->text, strlen(run->text)};
        size_t offset = parser->problem_offset;
        place = tp_text_place(&text, offset < text.size ? offset : text.size);
    }
    bool has_tab = place.line_start && place.line_start[strspn(place.line_start, " ")] == '\t';
    bool has_fence = place.line_start && strncmp(place.line_start, "```", 3) == 0;
    tp_error(run->diags, place, "this is not YAML: %s%s", parser->problem,
             has_tab     ? "; indent with spaces, not tabs"
             : has_fence ? "; remove the Markdown fences around it"
                         : "");
    if (parser->context && parser->context_mark.line != parser->problem_mark.line) {
        tp_note(run->diags, place_of(run, parser->context_mark), "%s that starts here",
                parser->context);
    }
    return TP_BAD_INPUT;
}

static tp_status advance(loader *run) {
    yaml_event_delete(&run->event);
    return yaml_parser_parse(&run->parser, &run->event) ? TP_OK : syntax_error(run);
}

static tp_status too_deep(const loader *run) {
    return tp_error(run->diags, place_of(run, run->event.start_mark),
                    "this is nested over %d levels deep", DEEPEST);
}

static tp_status load_alias(loader *run, int32_t depth, subtree *out) {
    const char *name = (const char *)run->event.data.alias.anchor;
    tp_place place = place_of(run, run->event.start_mark);
    int32_t index = tp_names_find(&run->anchors, tp_span_of(name));
    if (index < 0) {
        return tp_error(run->diags, place, "no anchor '&%.60s' ends before this alias", name);
    }
    *out = run->anchored.items[index];
    run->aliased += out->size;
    if (run->aliased > MOST_ALIASED_NODES) {
        return tp_error(run->diags, place, "aliases up to here stand for over %d values",
                        MOST_ALIASED_NODES);
    }
    return depth + out->height > DEEPEST ? too_deep(run) : TP_OK;
}

static tp_status load_scalar(loader *run, tp_yaml *node, subtree *out) {
    const char *text = (const char *)run->event.data.scalar.value;
    size_t size = run->event.data.scalar.length;
    if (strlen(text) != size) {
        return tp_error(run->diags, node->place, "a text may not hold a NUL character");
    }
    bool is_null = run->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                   (strcmp(text, "~") == 0 || strcmp(text, "null") == 0);
    node->type = size == 0 || is_null ? TP_YAML_EMPTY : TP_YAML_TEXT;
    node->text = tp_arena_text(run->arena, text, size);
    out->size += (int64_t)(size / TEXT_PER_NODE);
    return node->text ? TP_OK : TP_NO_MEMORY;
}

static tp_status load_node(loader *run, int32_t depth, subtree *out);

static tp_status load_items(loader *run, int32_t depth, tp_yaml *node, subtree *out) {
    size_t first = run->pending.count;
    tp_status status = advance(run);
    while (status == TP_OK && run->event.type != YAML_SEQUENCE_END_EVENT &&
           run->event.type != YAML_MAPPING_END_EVENT) {
        subtree item = {0};
        status = load_node(run, depth + 1, &item);
        if (status == TP_OK) {
            out->size += item.size;
            out->height = item.height >= out->height ? item.height + 1 : out->height;
            status = TP_PUSH(run->pending, item.node) ? advance(run) : TP_NO_MEMORY;
        }
    }
    size_t count = run->pending.count - first;
    if (status == TP_OK && count > 0) {
        const tp_yaml **items = TP_NEW(run->arena, const tp_yaml *, count);
        for (size_t i = 0; items && i < count; i++) {
            items[i] = run->pending.items[first + i];
        }
        node->items = items;
        node->count = (int32_t)(node->type == TP_YAML_MAPPING ? count / 2 : count);
        status = node->items ? TP_OK : TP_NO_MEMORY;
    }
    run->pending.count = first;
    return status;
}

static tp_status load_node(loader *run, int32_t depth, subtree *out) {
    const yaml_event_t *event = &run->event;
    if (event->type == YAML_ALIAS_EVENT) {
        return load_alias(run, depth, out);
    }
    if (depth >= DEEPEST) {
        return too_deep(run);
    }
    if (++run->nodes > MOST_NODES) {
        return tp_error(run->diags, place_of(run, event->start_mark),
                        "this is past the limit of %d keys and values", MOST_NODES);
    }
    bool is_scalar = event->type == YAML_SCALAR_EVENT;
    bool is_list = event->type == YAML_SEQUENCE_START_EVENT;
    const yaml_char_t *anchor = is_scalar ? event->data.scalar.anchor
                                : is_list ? event->data.sequence_start.anchor
                                          : event->data.mapping_start.anchor;
    const char *name = anchor ? tp_arena_string(run->arena, (const char *)anchor) : NULL;
    tp_yaml *node = TP_NEW(run->arena, tp_yaml, 1);
    if (!node || (anchor && !name)) {
        return TP_NO_MEMORY;
    }
    *out = (subtree){node, 1, 1};
    node->place = place_of(run, event->start_mark);
    if (!is_scalar) {
        node->type = is_list ? TP_YAML_LIST : TP_YAML_MAPPING;
        node->is_flow = is_list ? event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE
                                : event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    }
    tp_status status = is_scalar ? load_scalar(run, node, out) : load_items(run, depth, node, out);
    if (status == TP_OK && name &&
        !(tp_names_set(&run->anchors, tp_span_of(name), (int32_t)run->anchored.count) &&
          TP_PUSH(run->anchored, *out))) {
        return TP_NO_MEMORY;
    }
    return status;
}

static tp_status load_stream(loader *run, const tp_yaml **out) {
    static const tp_yaml nothing = {.text = ""};
    *out = &nothing;
    tp_status status = advance(run);
    while (status == TP_OK && run->event.type != YAML_STREAM_END_EVENT) {
        if (run->event.type == YAML_DOCUMENT_START_EVENT) {
            subtree root = {.node = &nothing};
            status = advance(run);
            status = status == TP_OK ? load_node(run, 0, &root) : status;
            if (status == TP_OK && root.node->type != TP_YAML_EMPTY && *out != &nothing) {
                return tp_error(run->diags, root.node->place, "a second document starts here");
            }
            *out = root.node->type == TP_YAML_EMPTY ? *out : root.node;
        }
        status = status == TP_OK ? advance(run) : status;
    }
    return status;
}

static bool index_lines(loader *run) {
    const char *line = run->text;
    while (TP_PUSH(run->lines, line)) {
        line = strchr(line, '\n');
        if (!line) {
            return true;
        }
        line++;
    }
    return false;
}

/* Text that was pasted from a web page has them where spaces were meant. */
static void mend_no_break_spaces(tp_text *text, tp_diags *diags) {
    const char *first = strstr(text->data, NO_BREAK_SPACE);
    if (!first) {
        return;
    }
    size_t size = (size_t)(first - text->data);
    tp_warning(diags, tp_text_place(text, size),
               "no-break spaces are read as spaces, which other programs may not do");
    for (const char *at = first; *at; at++) {
        bool is_no_break = strncmp(at, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0;
        at += is_no_break;
        text->data[size++] = is_no_break ? ' ' : *at;
    }
    text->data[size] = '\0';
    text->size = size;
}

tp_status tp_yaml_parse(const tp_source *source, tp_arena *arena, tp_diags *diags,
                        const tp_yaml **out) {
    tp_text text;
    tp_status status = tp_text_decode(source, diags, &text);
    if (status != TP_OK) {
        return status;
    }
    tp_warn_of_encoding(&text, "the Celeste Randomizer", 1U << TP_UTF8_BOM | 1U << TP_UTF16_BOM,
                        diags);
    mend_no_break_spaces(&text, diags);
    loader run = {.name = tp_arena_string(arena, text.name),
                  .text = tp_arena_text(arena, text.data, text.size),
                  .arena = arena,
                  .diags = diags};
    status = TP_NO_MEMORY;
    if (run.name && run.text && index_lines(&run) && yaml_parser_initialize(&run.parser)) {
        yaml_parser_set_input_string(&run.parser, (const unsigned char *)run.text, text.size);
        status = load_stream(&run, out);
        yaml_event_delete(&run.event);
        yaml_parser_delete(&run.parser);
    }
    tp_text_free(&text);
    tp_names_free(&run.anchors);
    TP_ARRAY_FREE(run.lines);
    TP_ARRAY_FREE(run.pending);
    TP_ARRAY_FREE(run.anchored);
    return status;
}

int32_t tp_yaml_find(const tp_yaml *mapping, const char *key) {
    int32_t pair = mapping && mapping->type == TP_YAML_MAPPING ? mapping->count : 0;
    while (pair-- > 0) {
        const char *text = tp_yaml_key(mapping, pair)->text;
        if (text && text[0] == key[0] && strcmp(text, key) == 0) {
            break;
        }
    }
    return pair;
}

const tp_yaml *tp_yaml_get(const tp_yaml *mapping, const char *key) {
    int32_t pair = tp_yaml_find(mapping, key);
    const tp_yaml *value = pair < 0 ? NULL : tp_yaml_value(mapping, pair);
    return value && value->type != TP_YAML_EMPTY ? value : NULL;
}
