#include "cli.h"

#ifdef TILEPROOF_NO_STUDIO

#define SUMMARY "Not in this build: see, edit and play levels in the browser"

static int run(const cli_args *args) {
    (void)args;
    return cli_fail("this build has no studio; to get it, build with -DTILEPROOF_STUDIO=ON");
}

#else

#include "studio/server.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>

#define SUMMARY "See, edit and play levels in the browser"

static volatile sig_atomic_t told_to_stop;

static void on_stop(int number) {
    (void)number;
    told_to_stop = 1;
}

static void catch_signals(void) {
    struct sigaction action = {.sa_handler = on_stop, .sa_flags = SA_RESTART | SA_RESETHAND};
    sigemptyset(&action.sa_mask);
    sigaction(SIGTERM, &action, NULL);
    cli_catch_interrupt();
    signal(SIGPIPE, SIG_IGN);
}

static int serve(const cli_args *args, const studio_options *options) {
    studio_error error;
    catch_signals();
    studio_server *server = studio_start(options, &error);
    if (!server) {
        return cli_fail("%s", error.text);
    }
    fputs(args->operand_count > 0 ? "Serving " : "Serving your own copy of the examples, ", stderr);
    cli_print_text(stderr, studio_folder(server));
    fputs(". Ctrl-C stops.\n", stderr);
    puts(studio_address(server));
    fflush(stdout);
    if (!cli_has(args, "no-open")) {
        /* A browser in a sandbox starts, but may not read the page that leads it here. */
        fputs(studio_open_browser(server)
                  ? "If your browser does not show the studio, open that address in it.\n"
                  : "No browser could be started; open that address in yours.\n",
              stderr);
    }
    while (!told_to_stop && !cli_interrupted()) {
        nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    }
    studio_stop(server);
    return CLI_DONE;
}

static int run(const cli_args *args) {
    int64_t port = STUDIO_USUAL_PORT;
    if (!cli_integer(args, "port", 0, 65535, &port)) {
        return CLI_BAD_INPUT;
    }
    studio_error error;
    char *examples = args->operand_count == 0 ? studio_copy_examples(&error) : NULL;
    if (args->operand_count == 0 && !examples) {
        return cli_fail("%s", error.text);
    }
    size_t count = 0;
    const char **data = cli_values(args, "data", &count);
    studio_options options = {examples ? examples : args->operands[0], (int)port, data, count,
                              .first_file = examples ? "town/town.txt" : NULL};
    int code = data ? serve(args, &options) : cli_finish(TP_NO_MEMORY, NULL);
    free((void *)data);
    free(examples);
    return code;
}

#endif

static const cli_flag flags[] = {
    {"no-open", 0, NULL, "only print the address, and start no browser"},
    {"port", 0, "N", "listen on this port; 0 for any (default: 7453, if it is free)"},
    {"data", 0, "DIR", "where a game's tilesets and images are found", true},
    {0},
};

const cli_command cli_command_studio = {
    .name = "studio",
    .rank = 5,
    .summary = SUMMARY,
    .operands = "[PATH]",
    .most_operands = 1,
    .description =
        "Serves a page for the files of one folder, to this computer alone. A PATH that is\n"
        "a file is opened within its folder. With no PATH you get a copy of the examples.\n",
    .examples = "  tileproof studio\n"
                "  tileproof studio examples/town --no-open --port 0\n",
    .flags = {flags},
    .run = run,
};
