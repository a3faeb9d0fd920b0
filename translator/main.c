/* miniml2core: Coq's MiniML dumps in, one Core Erlang module out. See docs/architecture.md. */
#include <signal.h>

#include "translator/files.h"
#include "translator/pipeline.h"
#include "translator/stack.h"

typedef struct {
    Options options;
    Output output;
} Job;

static void translate(void *context) {
    Job *job = context;
    Sources sources = {0};
    EACH (path, job->options.inputs)
        PUSH(sources, file_read(path));
    job->output = pipeline_run(sources, &job->options);
}

int main(int argc, char **argv) {
    /* A file that cannot grow and a closed pipe are failed writes, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    Job job = {.options = options_parse(argc, argv)};
    run_on_deep_stack(translate, &job);
    Files files = {0};
    if (job.options.header)
        PUSH(files, (File){job.options.header, job.output.header});
    if (job.options.layouts)
        PUSH(files, (File){job.options.layouts, job.output.layouts});
    PUSH(files, (File){job.options.output, job.output.main});
    files_write(files);
    return 0;
}
