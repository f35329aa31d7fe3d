package dev.cairn.formats.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Records in the shapes that the real hosts write, cut down to the fields that matter. */
class HostQuirksTest {
    private static final String PARENT = "4ca84e5b-62ce-4760-8e74-57e582fc3e1b";
    private static final String FORK = "4f03bf2d-e9a5-40c0-83cc-a9fdfdc8c14a";

    @TempDir
    Path folder;

    @Test
    void geminiKeepsAPromptThatFollowsAHooksOutput() throws IOException {
        assertThat(said("log", """
                {'sessionId':'s','projectHash':'p'}
                {'id':'1','type':'user','content':[{'text':'<hook_context>Notes</hook_context>\\n\\nWhich port?'},{'text':'<hook_context>More</hook_context>'}]}
                {'id':'2','type':'user','content':[{'text':'<hook_context>Notes</hook_context>'}]}
                """)).containsExactly("Which port?");
    }

    @Test
    void geminiDropsWhatACompactionWritesAgain() throws IOException {
        assertThat(said("log", """
                {'sessionId':'s','projectHash':'p'}
                {'id':'1','type':'user','content':[{'text':'Cancelled'}]}
                {'$patch':{'removeIds':['1']}}
                {'id':'2','type':'user','content':[{'text':'Which port?'}]}
                {'$set':{'sessionId':'s'}}
                {'id':'3','type':'user','content':[{'text':'The summary'}]}
                {'id':'4','type':'gemini','content':[{'text':'Got it.'}]}
                {'id':'5','type':'user','content':[{'text':'Which port?'}]}
                {'$patch':{'removeIds':['2']}}
                {'id':'6','type':'gemini','content':'8123','model':'m'}
                """)).containsExactly("Cancelled", "Which port?", "8123");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Output too large. Showing first 8 characters. For full output see: /a.txt\n<untrusted_context>\n"
                        + "Output: one\nProcess Group PGID: 7\n</untrusted_context>\n\n<hook_context>A hint</hook_context>",
                "Command: ls\nDirectory: (root)\nOutput: one\nError: (none)\nExit Code: 0\nSignal: (none)\n"
                        + "Process Group PGID: (none)"
            })
    void geminiAndQwenKeepAnOutputWithoutItsWrappers(String output) {
        assertThat(GeminiCliParser.unwrapped(output)).isEqualTo("one");
    }

    @Test
    void codexDropsACompactionsSummaryButNotTheReplyBeforeIt() throws IOException {
        assertThat(said("log", """
                {'type':'response_item','payload':{'type':'message','role':'assistant','content':'A reply'}}
                {'type':'compacted','payload':{'message':''}}
                {'type':'response_item','payload':{'type':'message','role':'assistant','content':'The summary'}}
                {'type':'event_msg','payload':{'type':'token_count'}}
                {'type':'compacted','payload':{'message':'Another model wrote this:\\nThe summary'}}
                """)).containsExactly("A reply");
    }

    @Test
    void codexKeepsWhatAScriptDidAndNothingThatItAskedOfCairn() throws IOException {
        assertThat(said("log", """
                {'type':'response_item','payload':{'type':'custom_tool_call','name':'exec','call_id':'a','input':'await tools.exec_command(c); await tools.apply_patch(p)'}}
                {'type':'event_msg','payload':{'type':'item_completed','item':{'type':'CommandExecution','id':'exec-1','command':['/bin/bash','-lc','make'],'status':'failed','exit_code':2,'aggregated_output':'Error: no rule'}}}
                {'type':'event_msg','payload':{'type':'item_completed','item':{'type':'FileChange','id':'exec-2','status':'completed','changes':{'a.py':{'type':'update','unified_diff':'@@ -1 +1 @@\\n x\\n-ttl = 8\\n+ttl = 30\\n'}}}}}
                {'type':'response_item','payload':{'type':'custom_tool_call_output','call_id':'a','output':'Script completed\\nWall time 0.3 seconds\\nOutput:\\nError: no rule'}}
                {'type':'response_item','payload':{'type':'custom_tool_call','name':'exec','call_id':'b','input':'await tools.mcp__cairn__memory_forget_request({phrases: [`heron`]}); tools.mcp__cairn__memory_search'}}
                {'type':'response_item','payload':{'type':'custom_tool_call_output','call_id':'b','output':'Script completed\\nOutput:\\nheron'}}
                {'type':'response_item','payload':{'type':'custom_tool_call','name':'exec','call_id':'c','input':'text(6 * 7)'}}
                {'type':'response_item','payload':{'type':'custom_tool_call_output','call_id':'c','output':'Script completed\\nWall time 0.0 seconds\\nOutput:\\n42'}}
                """))
                .containsExactly(
                        "[failed] make → Error: no rule\nError: no rule",
                        "[edited] a.py: ttl = 30 (was: ttl = 8)",
                        "(the erasure's receipt is not kept)",
                        "[ran] text(6 * 7)\n42");
    }

    @Test
    void claudeCodeKeepsALargeOutputWithoutItsWrapper() throws IOException {
        String wrapped = "<persisted-output>\\nOutput too large (164.9KB). Full output saved to: /a.txt"
                + "\\n\\nPreview (first 2KB):\\none\\n...\\n</persisted-output>";
        assertThat(said("log", """
                {'type':'user','uuid':'1','message':{'content':[{'type':'tool_result','content':'%1$s'}]}}
                {'type':'user','uuid':'2','message':{'content':[{'type':'tool_result','content':'%1$s'}]},'toolUseResult':{'stdout':'one\\ntwo'}}
                """.formatted(wrapped))).containsExactly("one", "one\ntwo");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'requestSessionId':'%s'", "'forkedFrom':{'sessionId':'%s'}", "'sessionId':'%s'"})
    void forkLeavesItsInheritedTurnsToTheParentsLog(String origin) throws IOException {
        String shared = """
                {'type':'user','uuid':'1','message':{'content':'First'}}
                {'type':'assistant','uuid':'2','message':{'content':'One'},%s}
                {'type':'user','uuid':'3','message':{'content':'Never answered'}}
                """.formatted(origin.formatted(PARENT));
        String fork = shared + "{'type':'user','uuid':'4','message':{'content':'First'}}\n";

        assertThat(said(FORK, fork)).containsExactly("First", "One", "Never answered", "First");
        assertThat(said(PARENT, shared)).containsExactly("First", "One", "Never answered");
        assertThat(said(FORK, fork)).containsExactly("First");
    }

    @Test
    void qwenCodeKeepsWhatWasTypedAndDropsWhatWasRewound() throws IOException {
        assertThat(said("log", """
                {'type':'user','uuid':'1','sessionId':'s','message':{'parts':[{'text':'Read @a.txt'},{'text':'Its content'}]},'systemPayload':{'displayText':'Read @a.txt'}}
                {'type':'user','uuid':'2','message':{'parts':[{'text':'A mistake'}]}}
                {'type':'system','uuid':'3','parentUuid':'1','subtype':'rewind'}
                {'type':'assistant','uuid':'4','message':{'parts':[{'functionCall':{'id':'a','name':'sh','args':{'command':'make'}}}]}}
                {'type':'tool_result','uuid':'5','message':{'parts':[{'functionResponse':{'id':'a','response':{'error':'Error: no rule'}}}]}}
                """)).containsExactly("Read @a.txt", "[failed] make → Error: no rule\nError: no rule");
    }

    private List<String> said(String name, String log) throws IOException {
        return TranscriptReader.read(
                        LogSource.of(Files.writeString(folder.resolve(name + ".jsonl"), log.replace('\'', '"'))), null)
                .turns()
                .stream()
                .map(LogTurn::content)
                .toList();
    }
}
