package dev.loci.injection;

import dev.loci.model.SessionId;
import org.jspecify.annotations.Nullable;

/**
 * An occasion in a conversation.
 *
 * @param session null for a preview, which leaves no receipt and knows of nothing that was given before
 * @param subject the prompt, the paths being edited (one on a line), the plan, or the failure's output
 */
public record Moment(Occasion occasion, @Nullable SessionId session, String subject) {}
