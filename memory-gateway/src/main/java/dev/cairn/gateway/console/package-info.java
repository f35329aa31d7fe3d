/**
 * The console: what all pages share is here, and each section's pages are in a package below. A page is a JAX-RS resource
 * with a checked template. It calls domain services, and never a repository or the LLM.
 *
 * <p>To add a page, extend {@code ConsolePage} with a resource whose path begins with a {@code Section}'s, and declare its template with {@code
 * @CheckedTemplate}. {@code JobsPage} is the shortest example.
 *
 * <ul>
 *   <li>{@code ConsoleGuard} has checked the session, the space and the CSRF token before the page runs.
 *   <li>Every link names the page's space, and every form that posts begins with the {@code guard} tag, so that two
 *       tabs can show two spaces. A form that adds or erases text also shows its space, by the tag's {@code place}.
 *   <li>Answer a change with {@code Redirects}, and refuse one with a {@code CairnException}.
 *   <li>A fixed text is a line in {@code console/texts.properties}. A text with values is a line in {@code
 *       messages/msg.properties} and a method of {@code Messages}. Each file has a Chinese twin.
 *   <li>A form is a record of {@code @RestForm} fields with validation annotations. {@code forms.js} puts a refusal
 *       beside the field whose name begins its message. A form that removes something asks first, by {@code hx-confirm}.
 *   <li>{@code console/explanations.txt} rewords and translates the server's own sentences. A new audit action needs a
 *       text too.
 *   <li>Stylesheets and scripts are in {@code META-INF/resources/assets}, and are named in {@code layout.html}.
 * </ul>
 *
 * <p>Quarkus's CSRF extension is not used. Its token is not tied to the session, so a form left open by one user would be
 * accepted for the next. Its filter also runs on the API's routes, where it refuses a body sent with curl's default type.
 */
package dev.cairn.gateway.console;
