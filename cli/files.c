/* The files that flags and operands name. */
#include "args.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

bool cli_is_standard_stream(const char *path) {
    return path && strcmp(path, "-") == 0;
}

bool cli_writes_to_stdout(const cli_args *args) {
    for (int i = 0; i < args->given_count; i++) {
        if (args->given[i].flag->writes && cli_is_standard_stream(args->given[i].value)) {
            return true;
        }
    }
    return false;
}

bool cli_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

const char *cli_format_of(const cli_args *args, const char *path, const char *on_stdout) {
    if (cli_has(args, "format")) {
        return cli_value(args, "format");
    }
    const char *dot = strrchr(path, '.');
    return cli_is_standard_stream(path) ? on_stdout : dot ? dot + 1 : "";
}

tp_status cli_read(const char *path, tp_diags *diags, tp_bytes *content, tp_source *out) {
    bool is_piped = cli_is_standard_stream(path);
    tp_status status = tp_file_read(is_piped ? "/dev/stdin" : path, diags, content);
    *out = (tp_source){is_piped ? "stdin" : path, content->data, content->size};
    return status;
}

tp_status cli_write(const char *path, const tp_bytes *bytes, tp_diags *diags) {
    if (cli_is_standard_stream(path)) {
        fwrite(bytes->data, 1, bytes->size, stdout); /* main() reports a failure. */
        return TP_OK;
    }
    if (!cli_check_not_noted(path)) {
        return TP_BAD_INPUT;
    }
    return tp_file_write(path, bytes->data, bytes->size, diags);
}

tp_status cli_print_bytes(tp_status status, tp_bytes *text) {
    if (status == TP_OK) {
        fwrite(text->data, 1, text->size, stdout);
        tp_bytes_free(text);
    }
    return status;
}

tp_status cli_write_outputs(const cli_args *args, const tp_bytes *bytes, tp_diags *diags) {
    tp_status status = TP_OK;
    for (int i = 0; status == TP_OK && cli_value_at(args, "output", i); i++) {
        status = cli_write(cli_value_at(args, "output", i), bytes, diags);
    }
    return status;
}

bool cli_check_png_outputs(const cli_args *args) {
    if (!cli_has(args, "output")) {
        cli_fail("this picture needs a file to write, such as '-o out.png'");
        return false;
    }
    for (int i = 0; cli_value_at(args, "output", i); i++) {
        const char *path = cli_value_at(args, "output", i);
        if (strcasecmp(cli_format_of(args, path, "png"), "png") != 0 || cli_has(args, "animate")) {
            cli_fail("this picture is a still .png, and '%s' is not one", path);
            return false;
        }
        if (cli_is_standard_stream(path) && isatty(STDOUT_FILENO)) {
            cli_fail("a picture's bytes would garble the terminal");
            return false;
        }
    }
    return true;
}

tp_status cli_write_image(const cli_args *args, tp_image *image, tp_diags *diags) {
    tp_bytes png = {0};
    tp_status status = cli_check_png_outputs(args) ? tp_image_png(image, &png) : TP_BAD_INPUT;
    status = status == TP_OK ? cli_write_outputs(args, &png, diags) : status;
    tp_bytes_free(&png);
    tp_image_free(image);
    return status;
}
