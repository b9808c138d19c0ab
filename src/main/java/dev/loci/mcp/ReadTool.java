package dev.loci.mcp;

import dev.loci.index.Quote;
import dev.loci.ledger.Decision;
import dev.loci.model.Body;
import dev.loci.model.LociException;
import dev.loci.model.Steps;
import dev.loci.palace.Memories;
import dev.loci.sessions.Conversation;
import dev.loci.sessions.SessionInfo;
import dev.loci.text.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Opens whatever another tool cited. */
final class ReadTool implements Tool {
    private static final int TOKENS = 5000;
    private static final int AROUND = 2;
    private static final int PAGE = 20;
    private static final int LONGEST_NEIGHBOUR = 800;
    private static final int MOST_STEPS = 5;
    private static final Pattern PASSAGE = Pattern.compile("(.+)#(\\d{1,9})");
    private static final Parameter ID = Parameter.requiredText("id", "");
    private static final Parameter COUNT = Parameter.count("count", "Read on: this many messages, starting at id");

    @Override
    public Definition definition() {
        return new Definition(
                "read",
                true,
                "Open an [id] from a result: a passage (session#n) in context, a session, a memory or a decision.",
                List.of(ID, COUNT));
    }

    /** An id without the brackets that replies put around it. */
    static String bare(String id) {
        return id.replaceAll("^\\[|]$", "");
    }

    @Override
    public String answer(Call call) throws IOException {
        String id = bare(call.arguments().required(ID));
        Matcher passage = PASSAGE.matcher(id);
        try (Conversation conversation =
                call.loci().library().open(call.caller(), passage.matches() ? passage.group(1) : id)) {
            return messages(
                    call,
                    conversation,
                    passage.matches()
                            ? Integer.parseInt(passage.group(2))
                            : conversation.focus().orElse(0),
                    call.arguments().count(COUNT));
        } catch (LociException e) {
            // A memory needs no index, so it can be read while that fails.
            if (e.kind() == LociException.Kind.FAILURE) {
                return memory(
                        call, call.loci().memories().show(call.caller(), id).orElseThrow(() -> e));
            }
            if (e.kind() != LociException.Kind.NOT_FOUND) {
                throw e;
            }
        }
        Optional<Memories.Detail> memory = call.loci().memories().show(call.caller(), id);
        return memory.isPresent() ? memory(call, memory.get()) : decision(call, id);
    }

    /** @param focus the number of the message that was asked for; 0 for none */
    private static String messages(Call call, Conversation conversation, int focus, Optional<Integer> count)
            throws IOException {
        SessionInfo session = conversation.info();
        if (focus > session.messages()) {
            throw LociException.usage(
                    "That session's messages go from %s#1 to %<s#%d.".formatted(session.shortId(), session.messages()));
        }
        boolean inContext = focus > 0 && count.isEmpty();
        int first = Math.max(1, inContext ? focus - AROUND : focus);
        int last = Math.min(session.messages(), inContext ? focus + AROUND : first + count.orElse(PAGE) - 1);
        var items = new ArrayList<Conversation.Item>();
        conversation.read(first, last, true, true, items::add);

        var reply = new Recalled(TOKENS);
        int next = first;
        for (Conversation.Item item : items) {
            if (item.entry().body() instanceof Body.Message message) {
                String heading = Recalled.heading(
                        "[%s#%d] %s"
                                .formatted(
                                        session.shortId(),
                                        item.number(),
                                        Headings.speaker(
                                                message.role(), item.entry().subagent())),
                        call.day(item.entry().time()),
                        item.undone() ? "undone" : "");
                String text = inContext && item.number() != focus
                        ? Texts.withoutMiddle(message.text(), LONGEST_NEIGHBOUR)
                        : message.text();
                if (reply.add(heading, text + steps(items, item.number()))) {
                    next = item.number() + 1;
                }
            }
        }
        if (inContext && next <= focus) {
            // The message that was asked for matters more than its neighbours.
            return messages(call, conversation, focus, Optional.of(1));
        }
        return reply.closedBy(closing(session, next));
    }

    private static String closing(SessionInfo session, int next) {
        return Recalled.heading(
                        session.client().title(),
                        session.project(),
                        session.automated() ? "automated run" : "",
                        session.messages() + " messages")
                + (next <= session.messages()
                        ? ". Read on with id %s#%d and a count.".formatted(session.shortId(), next)
                        : "");
    }

    /** The tool calls that followed a message. */
    private static String steps(List<Conversation.Item> items, int number) {
        List<Body> steps = items.stream()
                .filter(item -> item.number() == number)
                .map(item -> item.entry().body())
                .filter(body -> !(body instanceof Body.Message))
                .toList();
        return steps.stream()
                        .limit(MOST_STEPS)
                        .map(body ->
                                "\n(then: " + Texts.oneLine(Steps.describe(body, code -> "`" + code + "`"), 160) + ")")
                        .collect(Collectors.joining())
                + (steps.size() > MOST_STEPS ? "\n(and %d more steps)".formatted(steps.size() - MOST_STEPS) : "");
    }

    private static String memory(Call call, Memories.Detail detail) {
        var reply = new Recalled(TOKENS);
        reply.add(Headings.of(detail.memory(), call) + " · " + detail.memory().status(), detail.text());
        detail.relationships()
                .forEach(link -> reply.add(
                        Recalled.heading(link.type() + " [" + link.target() + "]"),
                        link.title() == null ? "" : link.title()));
        detail.evidence()
                .forEach(cited -> reply.add(
                        Recalled.heading(
                                "cites [%s]"
                                        .formatted(
                                                cited.evidence().messageId().isEmpty()
                                                        ? cited.evidence().sessionId()
                                                        : cited.evidence().messageId()),
                                cited.verdict().toString()),
                        cited.quote()));
        return reply.closedBy("");
    }

    private static String decision(Call call, String id) throws IOException {
        Decision decision;
        try {
            decision = call.loci().decisions().find(call.caller(), id);
        } catch (LociException e) {
            throw e.kind() == LociException.Kind.NOT_FOUND
                    ? LociException.notFound(
                            "Nothing has the id '%s'. Give one that search, decisions or rooms showed in brackets."
                                    .formatted(Texts.oneLine(id, 80)))
                    : e;
        }
        var reply = new Recalled(TOKENS);
        reply.add(Headings.of(decision, call), decision.statement());
        quote(reply, "agent", decision.proposal(), decision);
        quote(reply, "user", decision.reply(), decision);
        return reply.closedBy("");
    }

    /** Only messages can be opened by their id, and the other bases may quote a tool call. */
    private static void quote(Recalled reply, String speaker, @Nullable Quote quote, Decision decision) {
        if (quote != null) {
            reply.add(
                    Recalled.heading("[%s] %s"
                            .formatted(
                                    quote.messageId() == null || decision.basis() != Decision.Basis.WORDS
                                            ? decision.sessionId()
                                            : quote.messageId(),
                                    speaker)),
                    quote.quote());
        }
    }
}
