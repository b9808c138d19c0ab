@import dev.loci.markup.*
@import dev.loci.model.Body
@import dev.loci.web.*
@param Body body
@param boolean cited
@param ReaderScreen page
@param PageWords say
@if(body instanceof Body.Command command)
  <details class="call" id="${cited ? "call" : null}" open="${cited}">
    <summary><span class="label">ran</span><code>${say.line(command.line(), 110)}</code>@if(command.failed())<span class="tag rejected">exit ${command.exitCode()}</span>@endif</summary>
    $unsafe{Highlighter.toHtml(command.line(), "sh")}
    @if(!command.output().isBlank())$unsafe{Highlighter.toHtml(command.output(), "")}@endif
  </details>
@elseif(body instanceof Body.Edit edit)
  <details class="call" id="${cited ? "call" : null}" open="${cited}">
    <summary><span class="label">edited</span><code>${String.join(", ", edit.paths().stream().map(page::relative).toList())}</code></summary>
    $unsafe{Diff.toHtml(edit.diff())}
  </details>
@elseif(body instanceof Body.Call call)
  <p class="call" id="${cited ? "call" : null}">
    <span class="label">${call.tool()}</span><code>${say.line(page.relative(call.subject()), 300)}</code>
    @if(call.outcome() != Body.Outcome.DONE)<span class="tag rejected">${call.outcome() == Body.Outcome.FAILED ? "failed" : "refused"}</span>@endif
  </p>
@endif
