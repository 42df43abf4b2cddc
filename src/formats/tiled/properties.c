/* Custom properties, both ways, and the making of a tree. Tiled has no lists, so a property that is
 * JSON travels as text, and TP_OURS "json" says which those are. */
#include "base/numbers.h"
#include "formats/supertux/sexp.h"
#include "formats/tiled/tiled.h"

#include <math.h>
#include <string.h>

const json_t *tp_tiled_property(const json_t *owner, const char *name) {
    const json_t *list = json_object_get(owner, "properties");
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (strcmp(tp_tiled_text(json_array_get(list, i), "name"), name) == 0) {
            return json_object_get(json_array_get(list, i), "value");
        }
    }
    return NULL;
}

json_t *tp_tiled_plain_value(json_t *value) {
    if (!json_is_array(value) && !json_is_object(value)) {
        return json_incref(value);
    }
    json_t *plain = json_is_array(value) ? json_array() : json_object();
    bool ok = plain != NULL;
    for (size_t i = 0; ok && i < json_array_size(value); i++) {
        json_t *item = json_object_get(json_array_get(value, i), "value");
        ok = json_array_append_new(plain, tp_tiled_plain_value(item)) == 0;
    }
    for (void *it = json_object_iter(value); ok && it; it = json_object_iter_next(value, it)) {
        ok = json_object_set_new(plain, json_object_iter_key(it),
                                 tp_tiled_plain_value(json_object_iter_value(it))) == 0;
    }
    if (!ok) {
        json_decref(plain);
    }
    return ok ? plain : NULL;
}

static tp_property as_property(tp_tiled_file *file, const char *key, const json_t *value) {
    if (json_is_string(value)) {
        return (tp_property){key, json_string_value(value), TP_TEXT};
    }
    tp_buffer text = {0};
    tp_put_tiled_json(&text, value);
    const char *kept = text.failed ? NULL : tp_arena_text(&file->arena, text.data, text.size - 1);
    tp_buffer_free(&text);
    return (tp_property){key, tp_tiled_got(file, kept != NULL) ? kept : "null",
                         json_is_boolean(value)  ? TP_BOOLEAN
                         : json_is_number(value) ? TP_NUMBER
                                                 : TP_JSON};
}

json_t *tp_tiled_embedded(tp_tiled_file *file, const char *text) {
    json_t *value = NULL;
    tp_tiled_got(file, !text || tp_json_load(tp_span_of(text), 0, NULL, &value) != TP_NO_MEMORY);
    return value;
}

static tp_value_type true_type(tp_tiled_file *file, const json_t *names,
                               const tp_property *property) {
    for (size_t i = 0; property->type == TP_TEXT && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name && strcmp(name, property->key) == 0) {
            json_t *value = tp_tiled_embedded(file, property->value);
            tp_value_type type = json_is_number(value) ? TP_NUMBER : value ? TP_JSON : TP_TEXT;
            json_decref(value);
            return type;
        }
    }
    return property->type;
}

tp_properties tp_read_tiled_properties(tp_tiled_file *file, const json_t *owner,
                                       const char *const *skipped) {
    const json_t *list = json_object_get(owner, "properties");
    if (json_array_size(list) > TP_MAX_PROPERTIES) {
        tp_tiled_report(file, TP_ERROR, owner, "this is past the limit of %d properties",
                        TP_MAX_PROPERTIES);
        return (tp_properties){0};
    }
    tp_property *items =
        TP_NEW(&file->arena, tp_property, json_array_size(list) + TP_SPARE_PROPERTIES);
    if (!tp_tiled_got(file, items != NULL)) {
        return (tp_properties){0};
    }
    const char *names = json_string_value(tp_tiled_property(owner, TP_OURS "json"));
    json_t *json_names = tp_tiled_embedded(file, names);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const char *name = tp_tiled_text(item, "name");
        bool is_ours = tp_span_starts_with(tp_span_of(name), TP_OURS) &&
                       strcmp(name, TP_OURS "properties") != 0;
        if (!is_ours && !tp_is_one_of(name, skipped) &&
            !tp_properties_get((tp_properties){items, count}, name)) {
            json_t *value = tp_tiled_plain_value(json_object_get(item, "value"));
            tp_tiled_got(file, value != NULL);
            items[count] = as_property(file, name, value ? value : json_null());
            json_decref(value);
            items[count].type = true_type(file, json_names, &items[count]);
            count++;
        }
    }
    json_decref(json_names);
    return (tp_properties){items, count};
}

void tp_add_spare_property(tp_tiled_file *file, tp_properties *properties, const char *key,
                           const json_t *value) {
    if (properties->items && value && !(json_is_string(value) && json_string_length(value) == 0) &&
        !tp_properties_get(*properties, key)) {
        ((tp_property *)properties->items)[properties->count++] = as_property(file, key, value);
    }
}

json_t *tp_tree_set(tp_tree *tree, json_t *owner, const char *key, json_t *value) {
    bool ok = json_object_set_new(owner, key, value) == 0;
    tree->failed |= !ok;
    return ok ? value : NULL;
}

json_t *tp_tree_add(tp_tree *tree, json_t *owner, const char *key, json_t *value) {
    json_t *list = json_object_get(owner, key);
    list = json_is_array(list) ? list : tp_tree_set(tree, owner, key, json_array());
    bool ok = json_array_append_new(list, value) == 0;
    tree->failed |= !ok;
    return ok ? value : NULL;
}

json_t *tp_tree_text(const char *text) {
    json_t *value = json_string(text);
    if (value) {
        return value;
    }
    tp_buffer mended = {0};
    for (const char *end = text + strlen(text); text < end;) {
        char letter[4];
        size_t size = tp_utf8_valid_size(text, (size_t)(end - text));
        tp_put_bytes(&mended, size ? text : letter,
                     size ? size : tp_utf8_encode((uint8_t)*text, letter));
        text += size ? size : 1;
    }
    value = mended.failed ? NULL : json_stringn(mended.data, mended.size);
    tp_buffer_free(&mended);
    return value;
}

json_t *tp_tree_number(double value) {
    return value == floor(value) && fabs(value) <= INT32_MAX ? json_integer((json_int_t)value)
                                                             : json_real(value);
}

json_t *tp_property_as_json(const tp_property *property) {
    json_t *value = NULL;
    bool is_text = property->type == TP_TEXT ||
                   tp_json_load(tp_span_of(property->value), 0, NULL, &value) == TP_BAD_INPUT;
    return is_text ? tp_tree_text(property->value) : value;
}

void tp_tree_add_property(tp_tree *tree, json_t *owner, const char *name, json_t *value) {
    const char *type = json_is_boolean(value)   ? "bool"
                       : json_is_integer(value) ? "int"
                       : json_is_real(value)    ? "float"
                                                : "string";
    tp_tree_add(tree, owner, "properties",
                json_pack("{so ss so}", "name", tp_tree_text(name), "type", type, "value", value));
}

void tp_tree_add_properties(tp_tree *tree, json_t *owner, tp_properties properties,
                            const char *skipped) {
    tp_buffer json_names = {0};
    for (size_t i = 0; i < properties.count; i++) {
        const tp_property *property = &properties.items[i];
        if ((skipped && strcmp(property->key, skipped) == 0) ||
            tp_tiled_property(owner, property->key)) {
            continue;
        }
        json_t *value = tp_property_as_json(property);
        json_int_t whole = json_integer_value(value);
        if (json_is_object(value) || json_is_array(value) || json_is_null(value) ||
            whole < INT32_MIN || whole > INT32_MAX) {
            json_decref(value);
            value = tp_tree_text(property->value);
            tp_put_char(&json_names, json_names.size > 0 ? ',' : '[');
            tp_put_json_string(&json_names, property->key);
        }
        tp_tree_add_property(tree, owner, property->key, value);
    }
    if (json_names.size > 0 || json_names.failed) {
        tp_put_char(&json_names, ']');
        tp_tree_add_property(tree, owner, TP_OURS "json",
                             json_names.failed ? NULL
                                               : json_stringn(json_names.data, json_names.size));
    }
    tp_buffer_free(&json_names);
}
