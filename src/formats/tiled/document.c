/* Opening one of Tiled's files, and taking values out of its tree. */
#include "base/version.h"
#include "formats/level_writers.h"
#include "formats/paths.h"
#include "formats/supertux/files.h"
#include "formats/supertux/sexp.h"
#include "formats/tiled/tiled.h"

#include <math.h>
#include <string.h>

enum { MOST_NAMED_MB = 128 };

static bool is_xml(const tp_text *text) {
    return text->data[strspn(text->data, " \t\n")] == '<';
}

tp_status tp_is_tiled(const tp_source *source) {
    tp_text text;
    tp_status status = tp_text_decode(source, NULL, &text);
    if (status != TP_OK) {
        return status == TP_NO_MEMORY ? status : TP_NO;
    }
    bool is_tiled =
        is_xml(&text) || (strstr(text.data, "\"tilewidth\"") && !tp_has_map_json_mark(text.data));
    tp_text_free(&text);
    return is_tiled ? TP_OK : TP_NO;
}

/* Tiled goes by the XML declaration, and we by the bytes. As bits, for tp_warn_of_encoding. */
static unsigned declared_encodings(const tp_text *text) {
    tp_span head = {text->data, strcspn(text->data, ">")};
    const char *found = tp_span_starts_with(head, "<?xml") ? tp_span_find(head, "encoding") : NULL;
    if (!found) {
        return is_xml(text) ? 1U << TP_UTF16_BOM : 0;
    }
    found += strlen("encoding");
    found += strspn(found, " =\"'");
    tp_span name = {found, strcspn(found, "\"'")};
    bool is_latin =
        tp_span_equals_nocase(name, "ISO-8859-1") || tp_span_equals_nocase(name, "Windows-1252");
    return is_latin                                ? 1U << TP_WINDOWS_1252
           : tp_span_equals_nocase(name, "UTF-16") ? 1U << TP_UTF16 | 1U << TP_UTF16_BOM
                                                   : 0;
}

static bool suits_type(const char *type, const json_t *value) {
    return tp_is_one_of(type, TP_SEXP_KEYS("int", "float", "object")) ? json_is_number(value)
           : strcmp(type, "bool") == 0                                ? json_is_boolean(value)
           : strcmp(type, "class") == 0                               ? json_is_object(value)
           : strcmp(type, "list") == 0                                ? json_is_array(value)
           : type[0] == '\0'                                          ? !json_is_null(value)
                                                                      : json_is_string(value);
}

/* `holder` is the property or an item of a list, or NULL for a member of a class. */
static void check_value(tp_tiled_file *file, const json_t *property, const json_t *holder,
                        json_t *value) {
    const char *type = tp_tiled_text(holder, "type");
    if (!value) {
        tp_tiled_report(file, TP_ERROR, property, "%s has no value",
                        holder == property ? "this property" : "an item of this list");
    } else if (!suits_type(type, value)) {
        tp_tiled_report(file, TP_ERROR, property, "a value of the type '%s' cannot be %s",
                        type[0] ? type : "string", tp_json_type_name(value));
    }
    for (size_t i = 0; i < json_array_size(value) && file->status == TP_OK; i++) {
        const json_t *item = json_array_get(value, i);
        check_value(file, property, item, json_object_get(item, "value"));
    }
    for (void *it = json_object_iter(value); it; it = json_object_iter_next(value, it)) {
        check_value(file, property, NULL, json_object_iter_value(it));
    }
}

/* What XML and JSON could not both say, and so would change its meaning in a conversion. */
static void check_item(tp_tiled_file *file, const char *list, const json_t *item) {
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    if (strcmp(list, "layers") == 0 && !tp_is_one_of(tp_tiled_text(item, "type"), types)) {
        tp_tiled_report(file, TP_ERROR, item,
                        "a layer's type must be tilelayer, objectgroup, imagelayer or group");
    } else if (strcmp(list, "properties") == 0) {
        check_value(file, item, item, json_object_get(item, "value"));
    }
}

/* The readers take what these lists hold for objects. */
static void check_lists(tp_tiled_file *file, const json_t *owner) {
    static const char *const keys[] = {"layers", "chunks",    "objects",  "tilesets",
                                       "tiles",  "animation", "wangsets", "wangtiles",
                                       "colors", "properties"};
    for (size_t k = 0; k < TP_COUNT_OF(keys); k++) {
        const json_t *list = json_object_get(owner, keys[k]);
        for (size_t i = 0; i < json_array_size(list); i++) {
            if (!json_is_object(json_array_get(list, i))) {
                tp_tiled_report(file, TP_ERROR, list, "item %zu of '%s' must be an object, not %s",
                                i + 1, keys[k], tp_json_type_name(json_array_get(list, i)));
                break;
            }
            check_item(file, keys[k], json_array_get(list, i));
            check_lists(file, json_array_get(list, i));
        }
    }
}

static tp_status check_version(tp_tiled_file *file) {
    const json_t *version = tp_tiled_property(file->json.root, TP_OURS "version");
    tp_version_refusal why =
        tp_refuse_version(version ? json_number_value(version) : 1, TP_OURS_VERSION);
    if (file->status == TP_OK && why.text[0] != '\0') {
        tp_tiled_report(file, TP_ERROR, file->json.root, "'%sversion': %s", TP_OURS, why.text);
    }
    return file->status;
}

static tp_status parse(tp_tiled_file *file, const tp_source *source) {
    tp_diags *diags = file->diags;
    if (!tp_tiled_keep(file, tp_text_decode(source, diags, &file->json.text))) {
        return file->status;
    }
    tp_warn_of_encoding(&file->json.text, "Tiled",
                        1U << TP_UTF8_BOM | declared_encodings(&file->json.text), diags);
    if (is_xml(&file->json.text)) {
        tp_read_tiled_xml(file);
    } else {
        tp_text_free(&file->json.text);
        if (tp_tiled_keep(file, tp_json_parse(source, diags, &file->json)) &&
            !json_is_object(file->json.root)) {
            tp_tiled_report(file, TP_ERROR, file->json.root, "Tiled's files are objects");
        }
    }
    check_lists(file, file->json.root);
    return check_version(file);
}

tp_status tp_tiled_open(tp_tiled_file *file, const tp_source *source, const tp_data *data,
                        tp_diags *diags) {
    *file = (tp_tiled_file){.diags = diags};
    tp_tiled_got(file, tp_data_reach_of_map(data, source->name, &file->reach));
    return file->status == TP_OK ? parse(file, source) : file->status;
}

tp_status tp_tiled_open_named(tp_tiled_file *file, const json_t *owner, const char *key,
                              tp_tiled_file *out) {
    *out = (tp_tiled_file){.diags = file->diags};
    const char *path =
        tp_path_beside(&file->arena, file->json.text.name, tp_tiled_text(owner, key));
    tp_reach_kind kind = path ? tp_reach_look(&file->reach, path) : TP_REACH_UNKNOWN;
    if (kind == TP_REACH_UNKNOWN || !tp_reach_copy(&file->reach, &out->reach)) {
        return out->status = TP_NO_MEMORY;
    }
    if (kind != TP_REACH_FILE) {
        tp_tiled_report(file, TP_ERROR, owner, "the file '%s' %s", path,
                        tp_reach_refusal(&file->reach, kind));
        return out->status = TP_BAD_INPUT;
    }
    if (file->named_size >> 20 >= MOST_NAMED_MB) {
        tp_tiled_report(
            file, TP_ERROR, owner,
            "the tilesets and templates, counted at each use, are past the limit of %d MB",
            MOST_NAMED_MB);
        return out->status = TP_BAD_INPUT;
    }
    tp_bytes bytes;
    out->status = tp_reach_read(&file->reach, path, file->diags, &bytes);
    file->named_size += bytes.size;
    if (out->status == TP_OK) {
        parse(out, &(tp_source){path, bytes.data, bytes.size});
    }
    tp_bytes_free(&bytes);
    return out->status;
}

void tp_tiled_close(tp_tiled_file *file) {
    tp_json_free(&file->json);
    tp_reach_free(&file->reach);
    tp_arena_free(&file->arena);
}

bool tp_tiled_keep(tp_tiled_file *file, tp_status status) {
    file->status = file->status == TP_OK ? status : file->status;
    return status == TP_OK;
}

void tp_tiled_report(tp_tiled_file *file, tp_severity severity, const json_t *where,
                     const char *format, ...) {
    tp_tiled_keep(file, severity == TP_ERROR ? TP_BAD_INPUT : TP_OK);
    if (file->report_counts[severity] == TP_MOST_JSON_REPORTS ||
        tp_diags_are_full(file->diags, severity)) {
        return;
    }
    if (++file->report_counts[severity] == TP_MOST_JSON_REPORTS) {
        tp_note(file->diags, (tp_place){file->json.text.name}, "further %s are left out",
                severity == TP_ERROR ? "errors" : "warnings");
        return;
    }
    const tp_text *text = &file->json.text;
    size_t offset = (size_t)json_integer_value(json_object_get(where, "@at"));
    tp_place place = is_xml(text) ? tp_text_place(text, offset) : tp_json_place(&file->json, where);
    va_list arguments;
    va_start(arguments, format);
    tp_report(file->diags, severity, place, format, arguments);
    va_end(arguments);
}

bool tp_tiled_allows(tp_tiled_file *file, const json_t *where, const char *excess) {
    if (excess) {
        tp_tiled_report(file, TP_ERROR, where, "%s", excess);
    }
    return !excess;
}

double tp_tiled_real(tp_tiled_file *file, const json_t *object, const char *key, double absent) {
    const double largest = 1e12;
    const json_t *value = json_object_get(object, key);
    if (value && !(json_is_number(value) && fabs(json_number_value(value)) <= largest)) {
        tp_tiled_report(file, TP_ERROR, object, "'%s' must be a number of at most 12 digits", key);
        return absent;
    }
    return value ? json_number_value(value) : absent;
}

int32_t tp_tiled_integer(tp_tiled_file *file, const json_t *object, const char *key, int32_t low,
                         int32_t high) {
    const json_t *value = json_object_get(object, key);
    double number = json_number_value(value);
    if ((value && !json_is_number(value)) || number < low || number > high ||
        number != floor(number)) {
        tp_tiled_report(file, TP_ERROR, object, "'%s' must be a whole number from %d to %d", key,
                        (int)low, (int)high);
        return low;
    }
    return (int32_t)number;
}

const char *tp_tiled_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool tp_tiled_has_type(const json_t *object, const char *type) {
    return strcmp(tp_tiled_text(object, "type"), type) == 0;
}

void tp_tiled_visit_file_names(json_t *node, tp_tiled_name_visitor visit, void *user) {
    const char *const keys[] = {"image", "source", "template",
                                tp_tiled_has_type(node, "file") ? "value" : ""};
    for (size_t i = 0; i < TP_COUNT_OF(keys); i++) {
        if (tp_tiled_text(node, keys[i])[0]) {
            visit(user, node, keys[i]);
        }
    }
    for (void *it = json_object_iter(node); it; it = json_object_iter_next(node, it)) {
        json_t *list = json_object_iter_value(it);
        for (size_t i = 0; i < json_array_size(list); i++) {
            tp_tiled_visit_file_names(json_array_get(list, i), visit, user);
        }
    }
}

uint32_t tp_tiled_color(const json_t *object, const char *key, uint32_t absent) {
    const char *text = tp_tiled_text(object, key);
    text += text[0] == '#';
    size_t size = strspn(text, "0123456789abcdefABCDEF");
    if (text[size] != '\0' || (size != 6 && size != 8)) {
        return absent;
    }
    return (uint32_t)strtoul(text, NULL, 16) | (size == 6 ? 0xff000000 : 0);
}
