package dev.cairn.gateway.console.settings;

import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Section;

/** One tab of Settings. */
interface SettingsTab extends ConsolePage {
    @Override
    default Section section() {
        return Section.SETTINGS;
    }
}
