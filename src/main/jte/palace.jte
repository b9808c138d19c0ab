@import dev.loci.memory.Kind
@import dev.loci.web.*
@param PalaceScreen page
@param PageWords say
@param Address here
!{Address grounds = Address.to("/palace").with("date", page.date()).with("as", here.get("as")); String wingName = here.get("wing");}
<header class="top">
  <h1>Palace</h1>
  <form class="search" action="/palace" role="search">
    <input type="search" name="q" value="${here.get("q")}" aria-label="Find a memory" placeholder="Find a memory…" maxlength="200">
    <input type="hidden" name="date" value="${here.get("date")}"><input type="hidden" name="as" value="${here.get("as")}">
  </form>
  <a class="button primary" href="${Address.to("/remember").with("project", wingName.endsWith("*") ? "" : wingName).toString()}">Remember something</a>
</header>
@template.parts.palaceTabs(current = here.get("show").equals("unreviewed") ? "unreviewed" : "palace")
<form class="filters" action="/palace" hx-get="/palace" hx-trigger="input delay:150ms, submit" hx-sync="this:replace" hx-target="#results"
      hx-select="#results" hx-swap="outerHTML" hx-push-url="true" hx-indicator="#results">
  @for(String kept : java.util.List.of("wing", "room", "q", "show"))
    @if(!here.get(kept).isEmpty())<input type="hidden" name="${kept}" value="${here.get(kept)}">@endif
  @endfor
  <label class="grow">Travel in time
    <input type="range" min="${page.first().toEpochDay() - 1}" max="${page.today().toEpochDay()}" value="${(page.date() == null ? page.today() : page.date()).toEpochDay()}" data-days-of="date">
  </label>
  <label>Date <input type="date" id="date" name="date" max="9999-12-31" value="${(page.date() == null ? page.today() : page.date()).toString()}"></label>
  <label>Show
    <select name="as">
      <option value="known">What was known then</option>
      <option value="true" selected="${here.get("as").equals("true")}">What was true then</option>
    </select>
  </label>
</form>
<section id="results" aria-label="The palace" class="${page.date() == null ? null : "past"}">
  @if(page.date() != null)
    <p class="note stale" role="status">The palace on ${say.day(page.date())}, with ${say.memories(page.memories())}. <a href="${here.without("date").without("as").toString()}">Return to today</a></p>
  @endif
  @if(page.level() != PalaceScreen.Level.GROUNDS)
    <nav class="crumbs" aria-label="Path">
      <a href="${grounds.toString()}">All wings</a>
      @if(!wingName.isEmpty())<a href="${grounds.with("wing", wingName).toString()}">${say.wing(wingName)}</a>@endif
      @if(!here.get("room").isEmpty())<span>${here.get("room")}</span>@endif
      <span>${say.memories(page.memories())}</span>
    </nav>
  @endif
  @if(page.memories() == 0)
    @template.parts.empty(heading = page.date() != null ? "Nothing was here then" : "No drawer is filled here", text = @`A memory comes from a decision that you confirm, from “Remember this” in a conversation, or from <code>loci remember</code>.`)
  @endif
  @if(page.level() == PalaceScreen.Level.DRAWERS)
    <div class="cabinet">@for(var memory : page.drawers())@template.parts.drawer(memory = memory, say = say)@endfor</div>
    @if(here.get("show").isEmpty())<p class="meta"><a href="${here.with("show", "all").toString()}">Also show what was replaced, has expired or is archived</a></p>@endif
  @else
    !{boolean inside = page.level() == PalaceScreen.Level.WING;}
    <div class="grounds${inside ? " inside" : ""}">
      @for(var wing : page.wings())
        !{Address door = grounds.with("wing", wing.name()); var rooms = wing.rooms().stream().limit(inside ? Long.MAX_VALUE : PalaceScreen.MOST_ROOMS).toList();}
        <section class="wing size-${PalaceScreen.size(wing.memories() / 2)}">
          <a class="roof" data-item href="${door.toString()}"><h2>${say.wing(wing.name())}</h2><span>${say.memories(wing.memories())}</span></a>
          <div class="rooms">
            @for(var room : rooms)
              <div class="room size-${PalaceScreen.size(room.memories())}">
                <a class="cover" href="${door.with("room", room.name()).toString()}"><b>${room.name()}</b></a>
                <div class="drawers">
                  @for(var memory : room.drawers())
                    <a class="front ${PalaceScreen.look(memory)}" href="${Address.memory(memory.id())}" title="${memory.title()} (${memory.kind().toString()}, strength ${Math.round(100 * memory.strength())}%)" tabindex="${inside ? null : "-1"}">${inside ? say.gist(memory.title(), 90) : ""}</a>
                  @endfor
                </div>
                @if(room.memories() > room.drawers().size())<span class="rest">and ${say.number(room.memories() - room.drawers().size())} more</span>@endif
              </div>
            @endfor
            @if(rooms.size() < wing.rooms().size())
              <div class="room size-1"><a class="cover" href="${door.toString()}"><b>${wing.rooms().size() - rooms.size()} more</b></a></div>
            @endif
          </div>
        </section>
      @endfor
    </div>
    @if(page.memories() > 0)
      <p class="meta legend">
        @for(Kind kind : Kind.values())<span><i class="front kind-${kind.toString()} strength-4"></i>${kind.toString()}</span>@endfor
        <span>A longer memory is wider, and one that nobody uses fades.</span>
      </p>
    @endif
  @endif
  @template.parts.pages(paging = page.paging(), here = here)
</section>
