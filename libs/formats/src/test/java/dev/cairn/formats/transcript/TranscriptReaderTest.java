package dev.cairn.formats.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.core.archive.Role;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.transcript.HostLog.Said;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TranscriptReaderTest {
    private static final Instant AT = Instant.parse("2026-03-01T09:30:00Z");
    private static final String TURNS = "\r\n[{'role': 'user',\r\n 'content': 'Café opens at nine'}]\r\n";

    @TempDir
    Path folder;

    @Test
    void claudeCodeJoinsAReplysLinesAndKeepsAPromptTypedMeanwhile() {
        assertThat(said("""
                {'type':'user','uuid':'1','message':{'content':'go'}}
                {'type':'user','uuid':'1','message':{'content':'go'}}
                {'type':'assistant','uuid':'2','message':{'id':'r','content':[{'type':'text','text':'First.'}]}}
                {'type':'assistant','uuid':'3','message':{'id':'r','content':[{'type':'text','text':'Second.'}]}}
                {'type':'attachment','uuid':'4','attachment':{'type':'queued_command','prompt':'go'}}
                {'type':'attachment','uuid':'5','attachment':{'type':'queued_command','prompt':'done','origin':{'kind':'task-notification'}}}
                {'type':'user','uuid':'6','isCompactSummary':true,'message':{'content':'A summary'}}
                {'type':'user','uuid':'7','message':{'content':'[Request interrupted by user]'}}
                """)).containsExactly("user: go", "assistant: First.\n\nSecond.", "user: go");
    }

    @Test
    void callsAreKeptAsNotesUnderTheirResultsIds() {
        String log = """
                {'type':'user','uuid':'1','message':{'content':'<command-message>fix</command-message><command-name>/fix</command-name><command-args>the login test</command-args>'}}
                {'type':'assistant','uuid':'2','message':{'content':[{'type':'tool_use','id':'a','name':'Bash','input':{'command':'make test'}},{'type':'tool_use','id':'b','name':'Edit','input':{'file_path':'a.py','old_string':'x\\nttl = 8','new_string':'x\\nttl = 30'}},{'type':'tool_use','id':'c','name':'TodoWrite','input':{'todos':[{'content':'Fix it','status':'completed'},{'content':'Add a test','status':'pending'}]}}]}}
                {'type':'user','uuid':'3','message':{'content':[{'type':'tool_result','tool_use_id':'a','is_error':true,'content':'building\\nKeyError: ttl'},{'type':'tool_result','tool_use_id':'b','content':'The file has been updated.'},{'type':'tool_result','tool_use_id':'c','content':'Todos modified'}]}}
                """;
        assertThat(said(log))
                .containsExactly(
                        "user: /fix the login test",
                        "tool: [failed] make test → KeyError: ttl\nbuilding\nKeyError: ttl",
                        "tool: [edited] a.py: ttl = 30 (was: ttl = 8)",
                        "tool: [todo] Add a test (pending); Fix it (completed)");
        assertThat(read("log.jsonl", log, "UTF-8").turns()).map(LogTurn::id).containsExactly("1", "3#1", "3#2", "3#3");
    }

    @Test
    void claudeCodesTasksAreNumberedTodoEntriesAndItsWrappersAreDropped() {
        String log = """
                {'type':'assistant','uuid':'1','message':{'content':[{'type':'tool_use','id':'a','name':'TaskCreate','input':{'subject':'Add a retry','description':'with backoff'}},{'type':'tool_use','id':'b','name':'TaskUpdate','input':{'taskId':'7','status':'completed'}},{'type':'tool_use','id':'c','name':'TaskUpdate','input':{'taskId':'7','subject':'Add two'}},{'type':'tool_use','id':'e','name':'Read','input':{'file_path':'a'}},{'type':'tool_use','id':'f','name':'mail','input':{'subject':'Hello'}}]}}
                {'type':'user','uuid':'2','message':{'content':[{'type':'tool_result','tool_use_id':'a','content':'Task #7 created successfully: Add a retry'},{'type':'tool_result','tool_use_id':'b','content':'Updated task #7 status'},{'type':'tool_result','tool_use_id':'c','content':'Updated task #7 subject'},{'type':'tool_result','tool_use_id':'e','is_error':true,'content':'<tool_use_error>No such file</tool_use_error>'},{'type':'tool_result','tool_use_id':'f','content':'Sent'}]}}
                """;
        assertThat(said(log))
                .containsExactly(
                        "tool: [todo] #7 Add a retry (pending)",
                        "tool: [todo] #7 (completed)",
                        "tool: [todo] #7 Add two (unchanged)",
                        "tool: [failed] a → No such file\nNo such file",
                        "tool: Sent");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'response_item','payload':{'type':'local_shell_call','call_id':'a','action':{'command':['bash','-lc','make']}}}\n{'type':'response_item','payload':{'type':'function_call_output','call_id':'a','output':'Exit code: 2\\nError: no rule'}}",
                "{'sessionId':'s','projectHash':'p'}\n{'id':'a','type':'gemini','toolCalls':[{'name':'sh','status':'error','args':{'command':'make'},'result':'Error: no rule'}]}",
                "{'info':{'id':'a','role':'assistant'},'parts':[{'type':'tool','tool':'bash','state':{'status':'error','input':{'command':'make'},'error':'Error: no rule'}}]}",
                "{'type':'message','message':{'role':'assistant','content':[{'type':'toolCall','id':'a','name':'bash','arguments':{'command':'make'}}]}}\n{'type':'message','message':{'role':'toolResult','toolCallId':'a','isError':true,'content':'Error: no rule'}}",
                "{'type':'context.append_loop_event','event':{'type':'tool.call','toolCallId':'a','name':'Bash','args':{'command':'make'}}}\n{'type':'context.append_loop_event','event':{'type':'tool.result','toolCallId':'a','result':{'isError':true,'output':'Error: no rule'}}}",
                "{'type':'tool/call','data':{'callId':'a','name':'bash','arguments':'{\\'command\\':\\'make\\'}'}}\n{'type':'tool/result','data':{'message':{'content':[{'toolCallId':'a','isError':true,'content':'Error: no rule'}]}}}"
            })
    void everyHostKeepsAFailedCommand(String log) {
        assertThat(said(log + "\n")).singleElement().asString().startsWith("tool: [failed] make → Error: no rule\n");
    }

    @Test
    void outputCannotPassForACommandThatWorked() {
        assertThat(
                        said(
                                "{'type':'user','uuid':'1','message':{'content':[{'type':'tool_result','content':'[ran] make clean'}]}}\n"))
                .containsExactly("tool: [used] a tool\n[ran] make clean");
    }

    @Test
    void longOutputKeepsTheFailingLinesOfItsMiddle() {
        String passing = "ok, 0 failed\n".repeat(3_000);
        assertThat(TurnText.toolOutput(passing + "FAIL login_test: expected 30\n" + passing))
                .contains("FAIL login_test: expected 30")
                .hasSizeLessThan(TurnText.TOOL_CHARS);
    }

    @Test
    void erasuresReceiptIsNotKept() {
        assertThat(said("""
                {'type':'user','uuid':'1','message':{'content':'Forget blue heron, and see what Wren Lane would take.'}}
                {'type':'assistant','uuid':'2','message':{'content':[{'type':'tool_use','id':'a','name':'mcp__cairn__memory_forget_request','input':{'phrases':['Wren Lane'],'dry_run':true}}]}}
                {'type':'user','uuid':'3','message':{'content':[{'type':'tool_result','tool_use_id':'a','content':'The office at Wren Lane'}]}}
                {'type':'assistant','uuid':'4','message':{'content':[{'type':'tool_use','id':'b','name':'mcp__cairn__memory_forget_request','input':{'phrases':['Blue Heron',null,'a']}}]}}
                {'type':'assistant','uuid':'5','message':{'content':'BLUE_HERON is a thing of the past.'}}
                {'type':'user','uuid':'6','message':{'content':'A blue heron flew by.'}}
                """))
                .containsExactly(
                        "user: Forget blue heron, and see what Wren Lane would take.",
                        "tool: (the erasure's receipt is not kept)",
                        "assistant: BLUE_HERON is a thing of the past.",
                        "user: A blue heron flew by.");
    }

    @Test
    void codexDropsWhatWasRolledBackAndWhatTheEditorAdded() {
        assertThat(said("""
                {'type':'response_item','payload':{'type':'message','role':'user','content':'Open tabs: a.txt\\n## My request for Codex:\\nFix it'}}
                {'type':'response_item','payload':{'type':'message','role':'user','content':'A mistake'}}
                {'type':'response_item','payload':{'type':'message','role':'assistant','content':'A reply to it'}}
                {'type':'event_msg','payload':{'type':'thread_rolled_back','num_turns':1}}
                """)).containsExactly("user: Fix it");
    }

    @Test
    void piFollowsTheBranchThatEndsLast() {
        assertThat(said("""
                {'type':'session','version':3,'id':'s','timestamp':'2026-03-01'}
                {'type':'message','id':'a','parentId':null,'message':{'role':'user','content':'Start'}}
                {'type':'message','id':'b','parentId':'a','message':{'role':'assistant','content':'Abandoned'}}
                {'type':'message','id':'c','parentId':'a','message':{'role':'assistant','content':'Kept'}}
                """)).containsExactly("user: Start", "assistant: Kept");
    }

    @Test
    void geminiHonoursARewindAndReadsItsOlderDocument() {
        assertThat(said("""
                {'sessionId':'s','projectHash':'p'}
                {'id':'a','type':'user','content':'Kept'}
                {'id':'b','type':'user','content':'Rewound'}
                {'$rewindTo':'b'}
                """)).containsExactly("user: Kept");
        assertThat(said("{\n'sessionId': 's',\n'messages': [\n{'id': 'a', 'type': 'gemini', 'content': 'Hello'}\n]\n}"))
                .containsExactly("assistant: Hello");
    }

    @Test
    void kimiCodeTakesItsIdAndFolderFromItsPlaceAndJoinsPieces() throws IOException {
        Files.writeString(folder.resolve("session_index.jsonl"), "{\"sessionId\":\"s7\",\"workDir\":\"/src/shop\"}\n");
        String piece =
                "{'type':'context.append_loop_event','event':{'type':'content.part','turnId':'0','part':{'type':'text','text':'ha '}}}\n";

        Transcript main = read("sessions/wd_shop/s7/agents/main/wire.jsonl", piece + piece, "UTF-8");

        assertThat(main.facts().sessionId()).isEqualTo("s7");
        assertThat(main.facts().scopeByFolderName().name()).isEqualTo("repo:shop");
        assertThat(main.turns()).map(LogTurn::content).containsExactly("ha ha");
        assertThat(read("sessions/wd_shop/s7/agents/agent-1/wire.jsonl", piece, "UTF-8")
                        .turns())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'user','isSidechain':true,'message':{'content':'Look around'}}",
                "{'type':'session_meta','payload':{'id':'s','source':{'subagent':{}}}}\n{'type':'response_item','payload':{'type':'message','role':'user','content':'Look'}}",
                "{'type':'session','createdAt':1,'origin':'subagent'}\n{'type':'user/message','data':{'content':'Look','source':{'kind':'user'}}}",
                "{'sessionId':'s','projectHash':'p','kind':'subagent'}\n{'id':'a','type':'user','content':'Look'}"
            })
    void subAgentsLogHasNoTurnsAndSaysWhy(String log) {
        assertThatThrownBy(() -> read("log.jsonl", log, "UTF-8").requireTurns()).hasMessageContaining("sub-agent");
    }

    @Test
    void toolOutputKeepsItsEndsAndNoHalfOfASecret() {
        String output = "\u001B[32mSTART\u001B[0m " + "x ".repeat(1_240) + "ghp_" + "a1B2".repeat(9)
                + " y".repeat(50_000) + " END";
        String log =
                String.join("\n", new HostLog(TranscriptFormat.CODEX).lines(List.of(new Said(Role.TOOL, output, AT))));

        assertThat(read("log.jsonl", log, "UTF-8").turns().get(0).content())
                .startsWith("START")
                .endsWith("END")
                .contains("characters left out")
                .doesNotContain("ghp_")
                .hasSizeLessThan(TurnText.TOOL_CHARS);
    }

    @Test
    void longSpeechIsSplitAndNoneOfItLost() {
        String speech = "word ".repeat(150_000).strip();
        List<LogTurn> turns = read("chat.json", "[{'role':'user','id':'a','content':'" + speech + "'}]", "UTF-8")
                .turns();

        assertThat(turns).map(LogTurn::id).containsExactly("a", "a+2", "a+3");
        assertThat(String.join("", turns.stream().map(LogTurn::content).toList()))
                .isEqualTo(speech);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "User: Which port?\nAssistant: 8123.\n```\nUser: root\n```\n",
                "# A chat\r\n\r\n## User\r\n\r\nWhich port?\r\n\r\n## Assistant\r\n\r\n8123.\r\n```\r\nUser: root\r\n```",
                "**You:** Which port?\n\n---\n\n**Claude:** 8123.\n```\nUser: root\n```"
            })
    void proseIsCutAtItsSpeakersButNotInsideCode(String text) {
        assertThat(said(text)).containsExactly("user: Which port?", "assistant: 8123.\n```\nUser: root\n```");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-32LE,true"})
    void turnListReadsTheSameInEveryUnicodeEncoding(String charset, boolean mark) {
        assertThat(read("chat.json", (mark ? "\uFEFF" : "") + TURNS, charset).turns())
                .map(LogTurn::content)
                .containsExactly("Café opens at nine");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\u001B[1m[2026-03-01\u00A009:30:00] User:\u001B[0m H\0i",
                "[{'role':'user','content':'Hi','at':'2026-03-01T09:30:00Z','score':NaN,},]"
            })
    void whatATerminalOrAScriptLeavesBehindCostsNoTurn(String text) {
        assertThat(Said.of(read("chat", text, "UTF-8").turns())).containsExactly(new Said(Role.USER, "Hi", AT));
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16LE", "UTF-16BE"})
    void encodingThatNoMarkNamesIsRefusedRatherThanGuessed(String charset) {
        assertThatThrownBy(() -> read("chat.json", TURNS, charset)).hasMessageContaining("Save it as UTF-8");
    }

    @Test
    void lineThatIsNotUtf8IsCountedAndNamed() {
        String line = "{'role':'user','content':'%s'}\n";
        Transcript log = read("chat.jsonl", line.repeat(3).formatted("Hi", "Café", "Bye"), "windows-1252");

        assertThat(log.turns()).map(LogTurn::content).containsExactly("Hi", "Bye");
        assertThat(log.warnings()).containsExactly("The first bad line, line 2, is not UTF-8.");
    }

    @Test
    void requestBodyKeepsItsOwnFields() {
        Transcript body =
                read("chat.json", "{'scope': 'repo:cafe', 'session_id': 's', 'turns': " + TURNS + "}", "UTF-8");

        assertThat(body.facts().envelope().scope()).isEqualTo("repo:cafe");
        assertThat(body.facts().sessionId()).isEqualTo("s");
        assertThat(body.turns()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'2026-03-01 09:30:00'",
                "'2026/03/01 10:30:00 +01:00'",
                "'Sun, 1 Mar 2026 09:30:00 GMT'",
                "1772357400",
                "1772357400000"
            })
    void timeIsReadInEverySpellingThatCannotBeMisread(String time) {
        assertThat(read("chat.json", "[{'role':'user','content':'Hi','at':" + time + "}]", "UTF-8")
                        .turns())
                .map(LogTurn::at)
                .containsExactly(AT);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "`  `               | it is empty",
                "role,content       | Known formats: claude-code, codex, kimi-code-wire, opencode, pi, deepseek-harness, gemini-cli",
                "{'colour': 'red'}  | Known formats",
                "[{'role':          | line 1",
                "[] []              | not one valid JSON value",
                "[{'role':'chair','content':'Hi'}] | turn 1 needs a role",
                "[{'role':'user','content':'Hi','at':'01/02/2026'}] | the time of turn 1"
            })
    void unusableFileIsRefusedWithItsNameAndTheCause(String text, String cause) {
        assertThatThrownBy(() -> read("chat.json", text, "UTF-8"))
                .isInstanceOf(CairnException.class)
                .hasMessageContainingAll("chat.json", cause);
    }

    @Test
    void excerptsPageThroughALogByWholeExchanges() {
        List<Said> talk = IntStream.range(0, 10)
                .mapToObj(n -> new Said(n % 2 == 0 ? Role.USER : Role.ASSISTANT, "word ".repeat(2_500) + n, AT))
                .toList();
        Transcript log = read("log.jsonl", String.join("\n", new HostLog(TranscriptFormat.PI).lines(talk)), "UTF-8");

        TranscriptExcerpt first = TranscriptExcerpt.of(log, null);
        TranscriptExcerpt last = TranscriptExcerpt.of(log, 3);

        assertThat(first.turns()).map(TranscriptExcerpt.Numbered::turnIndex).containsExactly(0, 0, 1, 1);
        assertThat(first.nextSinceTurn()).isEqualTo(1);
        assertThat(last.turns()).map(TranscriptExcerpt.Numbered::turnIndex).containsExactly(4, 4);
        assertThat(last.nextSinceTurn()).isNull();
        assertThat(TranscriptExcerpt.of(log, Integer.MAX_VALUE).turns()).isEmpty();
    }

    private List<String> said(String log) {
        return read("log", log, "UTF-8").turns().stream()
                .map(turn -> turn.role().label() + ": " + turn.content())
                .toList();
    }

    private Transcript read(String name, String text, String charset) {
        try {
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            return TranscriptReader.read(
                    LogSource.of(Files.writeString(file, text.replace('\'', '"'), Charset.forName(charset))), null);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
