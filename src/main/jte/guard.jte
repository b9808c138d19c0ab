@import dev.loci.model.Guard
@import dev.loci.rules.Rule
@import dev.loci.web.*
@param GuardScreen page
@param PageWords say
!{var guard = page.guard(); var rule = page.rule(); String commands = String.join("\n", guard.commands()); String paths = String.join("\n", guard.paths());}
<div class="reader">
  <nav class="crumbs" aria-label="Path"><a href="${Address.to("/rules").with("project", page.project()).toString()}">Habits and rules</a></nav>
  <header class="top"><h1 class="long">$unsafe{PageWords.html(rule.text())}</h1></header>
  <p class="lead">A guard stops an agent's command or edit before it runs, and answers with this rule.</p>
  <form class="card filters" action="/guard">
    <input type="hidden" name="id" value="${rule.id()}"><input type="hidden" name="project" value="${page.project()}">
    <label class="grow">Commands, one on a line <textarea name="commands" rows="3" placeholder="git push">${commands}</textarea></label>
    <label class="grow">Paths from the project's top <textarea name="paths" rows="3" placeholder="generated/**">${paths}</textarea></label>
    <div class="filters wide">
      <label>Then
        <select name="action"><option value="stop">Stop the call</option><option value="ask" selected="${guard.action() == Guard.Action.ASK}">Ask me first</option></select>
      </label>
      <button class="${page.trial() == null ? "primary" : null}">Try it on the past</button>
    </div>
  </form>
  @if(!page.refusal().isEmpty())<p class="note failed" role="alert">$unsafe{PageWords.message(page.refusal())}</p>@endif
  <form class="card" method="post" action="/guard" hidden="${page.trial() == null && rule.guard() == null}">
    <input type="hidden" name="id" value="${rule.id()}"><input type="hidden" name="project" value="${page.project()}">
    <input type="hidden" name="commands" value="${commands}"><input type="hidden" name="paths" value="${paths}"><input type="hidden" name="action" value="${guard.action().toString()}">
    @if(page.trial() != null)
      <h2>It $unsafe{PageWords.html(guard.inWords())}, ${rule.project().equals("*") ? "everywhere" : "in " + rule.project()}</h2>
      <p>Of ${say.number(page.trial().calls())} past commands and edits, it would have stopped ${page.trial().stopped() == 0 ? "none" : say.number(page.trial().stopped())}.</p>
      @for(var call : page.trial().latest())
        <p class="cited"><a href="${Address.call(call.sessionId(), call.source())}">${say.day(call.time())}</a> <code>${call.quote()}</code></p>
      @endfor
    @endif
    <div class="actions">
      @if(page.trial() != null && !guard.equals(rule.guard()))
        <button class="primary">${rule.source() == Rule.Source.LEDGER ? "Keep the rule as a memory, and turn this guard on" : "Turn this guard on"}</button>
      @endif
      @if(rule.guard() != null || rule.proposedGuard() != null)<button name="off" value="yes">${rule.guard() != null ? "Take the guard off" : "Decline the guard"}</button>@endif
    </div>
  </form>
</div>
