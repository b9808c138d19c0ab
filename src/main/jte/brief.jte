@import dev.loci.web.*
@param BriefScreen page
@param PageWords say
@param Address here
!{String back = here.with("project", page.project()).toString();}
@template.parts.briefTabs(here = here)
@if(!page.project().isEmpty())
  <form class="filters" action="/brief" data-submit-on-change>
    @template.parts.projects(projects = page.projects(), chosen = page.project(), any = "")
    <label>Client
      <select name="client">@for(var client : BriefScreen.CLIENTS)<option value="${client.toString()}" selected="${client == page.client()}">${client.title()}</option>@endfor</select>
    </label>
    <a class="button" href="${Address.to("/remember").with("project", page.project()).toString()}">Add something</a>
  </form>
@endif
@if(page.lines().isEmpty())
  @template.parts.empty(heading = "The next agent is told nothing", text = @`A brief is made of memories, unmistakable decisions and where the work was left. <a href="/decisions">Keep a suggestion</a> to start one.`)
@else
  <p class="soft">
    Word for word what ${page.client().title()} gets at its next start@if(page.folder() != null) in <code>${page.folder().toString()}</code>@endif: about ${say.count(page.tokens(), "token")}.
    @if(page.folder() == null)The project has no folder on this computer, so no branch or instruction file is taken into account.@endif
  </p>
  <div class="card brief">
    @for(var line : page.lines())
      !{String id = line.told().id();}
      @if(id == null)
        <p class="told aside">${line.told().text()}</p>
      @else
        <article data-item tabindex="-1">
          <p class="told">${line.told().text()}</p>
          <div class="actions">
            @if(line.session() != null)
              <a class="button" data-open href="${Address.to("/session").with("id", line.session()).with("page", 9999999).toString()}#end">Open the conversation</a>
            @else
              <button type="button" data-open data-toggle="why-${id}" aria-expanded="false">Evidence</button>
              <button type="button" data-key="e" data-toggle="edit-${id}" aria-expanded="false">Edit <kbd>e</kbd></button>
            @endif
            @template.parts.mute(id = id, back = back)
            @if(line.session() == null)
              <form method="post" action="${line.memory() != null ? "/memory" : "/decisions"}">
                <input type="hidden" name="id" value="${id}"><input type="hidden" name="back" value="${back}">
                <button name="${line.memory() != null ? "do" : "verdict"}" value="${line.memory() != null ? "archive" : "dismissed"}" data-key="x" title="It holds no longer">Retire <kbd>x</kbd></button>
              </form>
            @endif
          </div>
          @if(line.memory() != null)
            !{var it = line.memory().memory();}
            <div class="panel" id="why-${id}" hidden>
              @for(var cited : line.memory().evidence())@template.parts.evidence(cited = cited)@endfor
              <p class="meta">
                <span>Written ${it.backing().inWords().isEmpty() ? "or confirmed by you" : it.backing().inWords()} on ${say.day(it.created())}.${line.memory().evidence().isEmpty() ? " It cites no conversation." : ""}</span>
                <a class="onward" href="${Address.memory(id)}">Open the memory →</a>
              </p>
            </div>
            <form class="filters panel" id="edit-${id}" method="post" action="/edit" hidden>
              <input type="hidden" name="id" value="${id}"><input type="hidden" name="version" value="${it.version()}">
              <input type="hidden" name="tags" value="${String.join(", ", it.tags())}"><input type="hidden" name="back" value="${back}">
              <label class="wide">Title <input name="title" value="${it.title()}"></label>
              <label class="wide">Text <textarea name="text" rows="4" required>
${line.memory().text()}</textarea></label>
              <button class="primary">Save</button>
            </form>
          @elseif(line.decision() != null)
            <div class="panel" id="why-${id}" hidden>@template.parts.exchange(it = line.decision(), say = say)</div>
            <form class="filters panel" id="edit-${id}" method="post" action="/decisions" hidden>
              <input type="hidden" name="id" value="${id}"><input type="hidden" name="back" value="${back}">
              <label class="grow">What was ${line.decision().status().toString()}, in your words <input name="statement" value="${line.decision().statement()}" maxlength="500" required></label>
              <button class="primary">Save as a memory</button>
            </form>
          @endif
        </article>
      @endif
    @endfor
  </div>
@endif
