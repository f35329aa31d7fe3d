package dev.cairn.evals;

import dev.cairn.evals.harness.BlackBox;
import org.junit.platform.suite.api.ConfigurationParameter;
import org.junit.platform.suite.api.ExcludeTags;
import org.junit.platform.suite.api.IncludeClassNamePatterns;
import org.junit.platform.suite.api.IncludeTags;
import org.junit.platform.suite.api.SelectPackages;
import org.junit.platform.suite.api.Suite;

/** The rest of {@link StandaloneSuite}, against a second JVM. */
@Suite
@SelectPackages("dev.cairn.evals")
@IncludeClassNamePatterns(".*IT")
@IncludeTags(BlackBox.RESTARTS)
@ExcludeTags(BlackBox.CLUSTER)
@ConfigurationParameter(key = BlackBox.MODE, value = BlackBox.STANDALONE)
class RestartsSuite {}
