@import dev.loci.web.*
@param Jobs.State job
@param PageWords say
@if(job instanceof Jobs.Running running)
  <section class="card job" role="status">
    <p><span class="working">${running.stage()}…</span> @if(running.total() > 0)<span class="soft">${Math.round(100.0 * running.done() / running.total())}%</span>@endif</p>
    @if(running.total() > 0)<progress max="${running.total()}" value="${running.done()}" aria-label="${running.stage()}"></progress>@endif
  </section>
@elseif(job instanceof Jobs.Previewed preview)
  <section class="card job">
    <h2>Import this history?</h2>
    <div class="scroll" hidden="${preview.survey().lines().isEmpty()}"><table>
      <tr><th>Client</th><th>Conversations</th><th>Size</th><th>Dates</th><th>From</th></tr>
      @for(var line : preview.survey().lines())
        <tr><td>${line.client().title()}</td><td>${say.number(line.sessions())}</td><td>${say.size(line.bytes())}</td><td>${say.day(line.from())} to ${say.day(line.until())}</td><td><code>${line.source()}</code></td></tr>
      @endfor
    </table></div>
    @if(preview.survey().report().totals().withheld() > 0)
      <p>Left out, as said during a pause: all or part of ${say.count(preview.survey().report().totals().withheld(), "conversation")}.</p>
      <form method="post" action="/connections"><button class="link" name="do" value="withheld">Look again, with those</button></form>
    @endif
    <form class="actions" method="post" action="/connections">
      <input type="hidden" name="preview" value="${preview.id()}">
      @if(!preview.survey().lines().isEmpty())<button class="primary" name="do" value="import">Import</button>@endif<button name="do" value="dismiss">Not now</button>
      <span class="soft">The files are copied, and stay as they are.</span>
    </form>
  </section>
@elseif(job instanceof Jobs.Ended ended)
  <form class="note ${ended.failed() ? "failed" : "good"}" role="status" method="post" action="/connections">
    $unsafe{PageWords.message(ended.outcome())} <button class="link" name="do" value="dismiss">Close</button>
    @if(!ended.problems().isEmpty())
      <details open="${ended.failed()}"><summary>${say.count(ended.problems().size(), "problem")}</summary>
        <ul>@for(String problem : ended.problems())<li>$unsafe{PageWords.message(problem)}</li>@endfor</ul>
      </details>
    @endif
  </form>
@endif
