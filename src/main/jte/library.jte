@import dev.loci.web.*
@param LibraryScreen page
@param PageWords say
@param Address here
<header class="top"><h1>Library</h1><a class="button" href="/forgotten">Forgotten</a></header>
<form class="filters" action="/library" hx-get="/library" hx-trigger="input delay:200ms, submit" hx-sync="this:replace" hx-target="#results"
      hx-select="#results" hx-swap="outerHTML" hx-replace-url="true" hx-indicator="#results">
  <label class="grow">Title <input type="search" name="q" value="${here.get("q")}" placeholder="Words in the title" maxlength="200"></label>
  @template.parts.scope(overview = page.overview(), here = here)
</form>
<section id="results" aria-label="Conversations">
  @if(page.overview().sessions() == 0)
    @template.parts.empty(heading = "The shelves are empty", text = @`<a href="/connections">Connect a client</a> or import old history to fill them.`)
  @elseif(page.found().total() == 0)
    @template.parts.empty(heading = "No conversation fits", text = @`<a href="/library">Clear the filters</a> to see all ${say.number(page.overview().sessions())}.`)
  @else
    <p class="meta" role="status">${say.count(page.found().total(), "conversation")}</p>
    <ul class="card rows shelf">
      !{String lastDay = "";}
      @for(var session : page.found().sessions())
        !{String day = say.day(session.updated());}
        <li data-item tabindex="-1">
          <span class="when">${day.equals(lastDay) ? "" : day}</span>
          <div>
            <a class="cover" data-open href="${Address.session(session.id())}">${say.gist(session.title(), 120)}</a>
            <p class="meta"><b>${session.project()}</b><span>${session.client().title()}</span>@if(session.branch() != null)<code>${session.branch()}</code>@endif
              @if(session.automated())<span class="tag">automated</span>@endif</p>
          </div>
          <span class="when">${say.count(session.messages(), "message")}</span>
        </li>
        !{lastDay = day;}
      @endfor
    </ul>
    @template.parts.pages(paging = page.paging(), here = here)
  @endif
</section>
