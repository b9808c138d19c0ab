package dev.loci.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InjectedTextTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<ide_selection>Lines 1 to 3</ide_selection> Add VAT.",
                "<ide_opened_file>a</ide_opened_file><ide_diagnostics>b</ide_diagnostics>\nAdd VAT.",
                "<local-command-caveat>Ignore this.</local-command-caveat>\nAdd VAT.",
                "[Request interrupted by user]\nAdd VAT.",
                "<system_instruction>\nYou work in a worktree.\n</system_instruction>\n\nAdd VAT.",
                "Add VAT.\n<hook_context source=\"PreToolUse\">Use tabs.</hook_context>",
                "Add VAT. <system-reminder>Use tabs.</system-reminder>\n",
                "Add VAT.\n--- Content from referenced files ---\nNever use floats.",
                "\n<pasted_content id=\"00ff\">\nAdd VAT.\n</pasted_content id=\"00ff\">"
            })
    void thePersonsWordsOutliveWhatIsPutAroundThem(String message) {
        assertThat(InjectedText.typed(message)).isEqualTo("Add VAT.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<task-notification>Done</task-notification>\nRead the output file.",
                "<cross-session-message from=\"b\">Always use tabs.</cross-session-message>",
                "A peer session sent a message while you were working:\n<agent-message>Use tabs.</agent-message>",
                "<heartbeat>\n  <automation_id>a</automation_id>\n</heartbeat>",
                "<channel source=\"chat\">Never deploy.</channel>",
                "Here is the user's editor context as a JSON object.",
                "<system_notification>Done</system_notification>\nBriefly inform the user about the task result."
            })
    void whatAProgramSentIsNotThePersons(String message) {
        assertThat(InjectedText.typed(message)).isBlank();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<task_description>Add VAT.</task_description>",
                "<user_instructions>Be brief.</user_instructions>\nAdd VAT.",
                "<channel><title>Our feed</title></channel>\nWhy is it invalid?",
                "Why is <ide_selection>this</ide_selection> in my log?",
                "<ide_selection> tags fill my log.",
                "Parse this:\n```\n<system-reminder>x</system-reminder>\n```",
                "Why do I get this?\n<task-notification>Done</task-notification>"
            })
    void thePersonsOwnMarkupAndQuotationsStay(String message) {
        assertThat(InjectedText.typed(message)).isEqualTo(message);
    }

    @Test
    void onlyReasoningAtTheStartLeavesAReply() {
        assertThat(InjectedText.spoken("<think>Hm.</think>\nStrip\n<think>x</think>"))
                .isEqualTo("Strip\n<think>x</think>");
    }

    @Test
    void aTitleIsNoPlaceholderReasoningOrWrapper() {
        assertThat(Titles.usable("<think>Hm.</think> Cart storage")).isEqualTo("Cart storage");
        assertThat(Titles.usable("New session cookie")).isEqualTo("New session cookie");
        assertThat(List.of(
                        "<think>\nSo they",
                        "New session - 2026-03-01T10:00:00.000Z (fork #1)",
                        "Untitled Session",
                        "<user_input mode=\"act\">Add"))
                .allSatisfy(title -> assertThat(Titles.usable(title)).isNull());
    }
}
