package dev.cairn.client.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.client.CairnClient;
import dev.cairn.client.SupportScenario;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import reactor.core.publisher.Flux;

class SpringAiIT {
    private final CairnClient cairn = SupportScenario.newApplication();
    private final ScriptedModel model = new ScriptedModel();
    private final ChatClient assistant = ChatClient.builder(model)
            .defaultSystem("You are a support assistant.")
            .defaultAdvisors(new CairnAdvisor(cairn))
            .build();

    private static final class ScriptedModel implements ChatModel {
        volatile String shown = "";

        @Override
        public ChatResponse call(Prompt prompt) {
            shown = prompt.getContents();
            return reply("Noted.");
        }

        @Override
        public Flux<ChatResponse> stream(Prompt prompt) {
            shown = prompt.getContents();
            return Flux.just(reply("No"), reply("ted."));
        }

        private static ChatResponse reply(String text) {
            return new ChatResponse(List.of(new Generation(new AssistantMessage(text))));
        }
    }

    @Test
    void supportAssistantRecallsEachUsersFactOnlyForThem() {
        SupportScenario.play(cairn, (user, message) -> {
            assertThat(ask(user, message).call().content()).isEqualTo("Noted.");
            return model.shown;
        });
        assertThat(model.shown).startsWith("You are a support assistant.");
    }

    @Test
    void streamedAnswerIsArchivedWholeAndRecalled() {
        assertThat(ask("ann", "I am allergic to peanuts.").stream()
                        .content()
                        .collectList()
                        .block())
                .containsExactly("No", "ted.");
        ask("ann", "What am I allergic to?").stream().content().blockLast();

        assertThat(model.shown).contains("peanuts");
        assertThat(cairn.user("ann").export()).contains("\"Noted.\"");
        assertThat(cairn.user("ann").sessions()).hasSize(2);
    }

    @Test
    void callThatNamesNoUserIsRefused() {
        assertThatThrownBy(() -> assistant.prompt("Hello").call().content()).hasMessageContaining("CairnAdvisor.USER");
    }

    private ChatClient.ChatClientRequestSpec ask(String user, String message) {
        return assistant
                .prompt()
                .user(message)
                .advisors(advisor ->
                        advisor.param(CairnAdvisor.USER, user).param(CairnAdvisor.CONVERSATION, UUID.randomUUID()));
    }
}
