#include "args.h"

#include <stdlib.h>
#include <string.h>

/* The command's own lists of flags, then the inputs'. False past the last. */
static bool flag_list_at(const cli_command *command, int index, const cli_flag **out) {
    *out = index < CLI_MAX_FLAG_LISTS ? command->flags[index] : cli_input_flags;
    return index <= CLI_MAX_FLAG_LISTS;
}

static bool applies(const cli_flag *flag, const cli_command *command) {
    size_t size = strlen(command->name);
    for (const char *at = flag->commands; at && *at; at += strspn(at, " ")) {
        if (strcspn(at, " ") == size && strncmp(at, command->name, size) == 0) {
            return true;
        }
        at += strcspn(at, " ");
    }
    return !flag->commands;
}

static const cli_flag *find_long_flag(const cli_command *command, const char *name, size_t size) {
    const cli_flag *flag = NULL;
    for (int list = 0; flag_list_at(command, list, &flag); list++) {
        for (; flag && flag->name; flag++) {
            if (strlen(flag->name) == size && strncmp(flag->name, name, size) == 0 &&
                applies(flag, command)) {
                return flag;
            }
        }
    }
    return NULL;
}

const cli_flag *cli_flag_at(const cli_command *command, int index) {
    const cli_flag *flag = NULL;
    for (int list = 0; flag_list_at(command, list, &flag); list++) {
        for (; flag && flag->name; flag++) {
            if (find_long_flag(command, flag->name, strlen(flag->name)) == flag && index-- == 0) {
                return flag;
            }
        }
    }
    return NULL;
}

bool cli_flag_takes_path(const cli_flag *flag) {
    static const char *const names[] = {"FILE", "PATH", "DIR", "PNG"};
    for (size_t i = 0; flag->value && i < sizeof names / sizeof names[0]; i++) {
        if (strcmp(flag->value, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool within_slips(const char *a, const char *b, int slips) {
    while (*a && *a == *b) {
        a++;
        b++;
    }
    if (slips == 0 || (!*a && !*b)) {
        return *a == *b;
    }
    return (*a && within_slips(a + 1, b, slips - 1)) || (*b && within_slips(a, b + 1, slips - 1)) ||
           (*a && *b && within_slips(a + 1, b + 1, slips - 1));
}

bool cli_is_near(const char *typed, const char *name) {
    return within_slips(typed, name, strlen(typed) > 3 ? 2 : 1);
}

static void report_unknown_flag(const cli_command *command, const char *word) {
    char name[64];
    const char *start = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    if (strcmp(name, "json") == 0 && find_long_flag(command, "seeds", strlen("seeds"))) {
        cli_fail("unknown flag '%s'; '-o - --format json' prints the level as JSON", word);
        return;
    }
    for (int i = 0; cli_flag_at(command, i); i++) {
        const char *known = cli_flag_at(command, i)->name;
        if (cli_is_near(name, known)) {
            cli_fail("unknown flag '%s'; did you mean '--%s'?", word, known);
            return;
        }
    }
    cli_fail("unknown flag '%s'; see 'tileproof %s --help'", word, command->name);
}

/* Finds the flag that `word` names, and the value that is written in the same word, if any. */
static struct cli_given split_flag(const cli_command *command, const char *word) {
    if (word[1] == '-') {
        size_t size = strcspn(word + 2, "=");
        const char *value = word[2 + size] == '=' ? word + 3 + size : NULL;
        return (struct cli_given){find_long_flag(command, word + 2, size), value};
    }
    for (int i = 0; cli_flag_at(command, i); i++) {
        /* "-output" is a slip for "--output", and not "-o utput". */
        if (cli_flag_at(command, i)->letter == word[1] &&
            !find_long_flag(command, word + 1, strlen(word + 1))) {
            return (struct cli_given){cli_flag_at(command, i), word[2] ? word + 2 : NULL};
        }
    }
    return (struct cli_given){0};
}

/* Takes the flag at words[*at], and moves on if the next word is its value. */
static bool take_flag(cli_args *args, int count, char **words, int *at) {
    struct cli_given given = split_flag(args->command, words[*at]);
    const cli_flag *flag = given.flag;
    if (!flag) {
        report_unknown_flag(args->command, words[*at]);
        return false;
    }
    if (flag->value && !given.value && *at + 1 < count && strncmp(words[*at + 1], "--", 2) != 0) {
        given.value = words[++*at];
    }
    if (flag->value && (!given.value || !given.value[0])) {
        cli_fail("--%s needs a value: %s", flag->name, flag->value);
    } else if (!flag->value && given.value) {
        cli_fail("--%s takes no value", flag->name);
    } else if (flag->value && !flag->repeats && cli_has(args, flag->name)) {
        cli_fail("--%s is given twice", flag->name);
    } else {
        given.value = given.value ? given.value : "";
        args->given[args->given_count++] = given;
        return true;
    }
    return false;
}

/* Most often its flag was forgotten. */
static void report_extra_operand(const cli_args *args) {
    static const char *const likely[] = {"game", "actions", "output"};
    const cli_command *command = args->command;
    char hint[128] = "";
    for (size_t i = 0; command->most_operands > 0 && i < sizeof likely / sizeof likely[0]; i++) {
        if (find_long_flag(command, likely[i], strlen(likely[i])) && !cli_has(args, likely[i])) {
            size_t used = strlen(hint);
            snprintf(hint + used, sizeof hint - used, "%s --%s",
                     used > 0 ? " or" : "; another file goes after", likely[i]);
        }
    }
    cli_fail("'%s' is one argument too many%s; see 'tileproof %s --help'",
             args->operands[command->most_operands], hint, command->name);
}

static bool has_right_operands(const cli_args *args) {
    const cli_command *command = args->command;
    if (args->operand_count < command->least_operands) {
        cli_fail("'%s' needs %s; see 'tileproof %s --help'", command->name, command->operands,
                 command->name);
        return false;
    }
    if (args->operand_count > command->most_operands) {
        report_extra_operand(args);
        return false;
    }
    return true;
}

cli_parse_result cli_parse(const cli_command *command, int count, char **words, cli_args *out) {
    *out = (cli_args){.command = command};
    out->operands = calloc((size_t)count + 1, sizeof *out->operands);
    out->given = calloc((size_t)count + 1, sizeof *out->given);
    if (!out->operands || !out->given) {
        cli_fail("out of memory");
        return CLI_BAD_USAGE;
    }
    bool flags_ended = false;
    for (int at = 0; at < count; at++) {
        if (flags_ended || words[at][0] != '-' || words[at][1] == '\0') {
            out->operands[out->operand_count++] = words[at];
        } else if (strcmp(words[at], "--") == 0) {
            flags_ended = true;
        } else if (strcmp(words[at], "--help") == 0 || strcmp(words[at], "-h") == 0) {
            return CLI_WANTS_HELP;
        } else if (!take_flag(out, count, words, &at)) {
            return CLI_BAD_USAGE;
        }
    }
    return has_right_operands(out) ? CLI_PARSED : CLI_BAD_USAGE;
}

void cli_args_free(cli_args *args) {
    free(args->operands);
    free(args->given);
}

const char *cli_value_at(const cli_args *args, const char *flag, int index) {
    for (int i = 0; i < args->given_count; i++) {
        if (strcmp(args->given[i].flag->name, flag) == 0 && index-- == 0) {
            return args->given[i].value;
        }
    }
    return NULL;
}

const char *cli_value(const cli_args *args, const char *flag) {
    return cli_value_at(args, flag, 0);
}

const char **cli_values(const cli_args *args, const char *flag, size_t *count) {
    const char **values = calloc((size_t)args->given_count + 1, sizeof *values);
    *count = 0;
    for (int i = 0; values && i < args->given_count; i++) {
        if (strcmp(args->given[i].flag->name, flag) == 0) {
            values[(*count)++] = args->given[i].value;
        }
    }
    return values;
}

bool cli_has(const cli_args *args, const char *flag) {
    return cli_value(args, flag) != NULL;
}

bool cli_check_needs(const cli_args *args, const char *const *flags, const char *needed) {
    for (; *flags && !cli_has(args, needed); flags++) {
        if (cli_has(args, *flags)) {
            cli_fail("--%s needs --%s", *flags, needed);
            return false;
        }
    }
    return true;
}
