/* miniml2core: Coq's MiniML dumps in, one Core Erlang module out. docs/architecture.md is the map.
 */
#include <signal.h>
#include <unistd.h>

#include "translator/files.h"
#include "translator/stack.h"

typedef struct {
    Options options;
    Sources sources;
    Output output;
} Job;

static void *translate(void *context) {
    Job *job = context;
    job->output = pipeline_run(job->sources, &job->options);
    return NULL;
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); /* a file that cannot grow is a failed write, like a full disk */
    Job job = {.options = options_parse(argc, argv)};
    if (job.options.inputs.items[0] == name_of("-") && isatty(STDIN_FILENO))
        usage_error("name a dump, or pipe one in");
    EACH (path, job.options.inputs)
        PUSH(job.sources, file_read(path));
    run_on_deep_stack(job.sources, translate, &job);
    if (job.options.header)
        file_write(job.options.header, (Bytes){job.output.header.data, job.output.header.length});
    file_write(job.options.output, (Bytes){job.output.main.data, job.output.main.length});
    return 0;
}
