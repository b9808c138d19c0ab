package dev.loci.mcp;

import java.io.IOException;
import java.util.List;

/** One thing that an agent can call. No tool destroys anything: those that write only add. */
interface Tool {
    record Definition(String name, boolean readOnly, String description, List<Parameter> parameters) {}

    Definition definition();

    /** The text for the agent. */
    String answer(Call call) throws IOException;
}
