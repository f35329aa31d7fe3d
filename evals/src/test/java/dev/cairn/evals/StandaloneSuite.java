package dev.cairn.evals;

import dev.cairn.evals.harness.BlackBox;
import org.junit.platform.suite.api.ConfigurationParameter;
import org.junit.platform.suite.api.ExcludeTags;
import org.junit.platform.suite.api.IncludeClassNamePatterns;
import org.junit.platform.suite.api.SelectPackages;
import org.junit.platform.suite.api.Suite;

/** The black-box tests, against one JVM. */
@Suite
@SelectPackages("dev.cairn.evals")
@IncludeClassNamePatterns(".*IT")
@ExcludeTags({BlackBox.CLUSTER, BlackBox.RESTARTS})
@ConfigurationParameter(key = BlackBox.MODE, value = BlackBox.STANDALONE)
class StandaloneSuite {}
